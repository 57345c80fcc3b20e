"""An experiment to try out, with no participants yet: graphs with and without feedback, copied or from memory."""

from itertools import product

import msgspec
from django.contrib.auth.models import User
from django.db import transaction

from sketchsite.studies.design import pictures
from sketchsite.studies.design.editing import WITH_FEEDBACK, add_block
from sketchsite.studies.design.example import open_example
from sketchsite.studies.models import Study
from sketchsite.studies.questionnaires.items import Item

SLUG = "demo-experiment"
CONSENT = """This is an **example experiment**, for trying Sketchsite out. It takes about ten minutes.

# What is recorded

- How your pen moves, with time, pressure and tilt
- Your answers to a few questions
- The size of your screen

This site's researchers can see, export and train recognisers on what you draw."""
WELCOME = """You will draw small graphs, in **four short rounds**.

1. Draw a ring for each node, and write its letter inside.
2. Join the rings with lines or arrows.
3. Write each number beside its line.

After each round we ask how hard it was."""
GRAPHS = {"triangle": "A - B 3\nB - C 5\nA - C 4", "path": "A -> B 2\nB -> C 7"}
IN_VIEW = {True: "The graph stays in view.", False: "The graph **disappears when you start**, so look at it first."}
BACKGROUND = [
    Item("hand", "choice", "Which hand do you draw with?", required=True, choices=["Left", "Right", "Both"]),
    Item("pen_use", "likert", "How often do you use a pen on a screen?", low="Never", high="Daily"),
    Item("age", "number", "How old are you?", least=0, most=120, step=1),
]
CLOSING = [
    Item("preference", "slider", "Which did you prefer?", low="Ink as drawn", high="Tidied ink", least=0, most=100),
    Item("comments", "text", "Is there anything that you would like to tell us?"),
]


@transaction.atomic
def example_experiment(owner: User | None) -> Study:
    """The one that is there, or a new one."""
    if study := Study.objects.filter(is_example=True, conditions__isnull=False).first():
        return study
    study = open_example("Example: graphs with and without feedback", SLUG, CONSENT, owner)
    for position, (label, graph) in enumerate(GRAPHS.items(), 1):
        kind, data = pictures.of_graph(graph)
        study.prompts.create(
            label=label, text="Draw this graph", position=position, graph=graph, picture_type=kind, picture=data
        )
    for in_view, feedback in product((True, False), repeat=2):
        study.conditions.create(
            name=f"{'feedback' if feedback else 'plain'}-{'copy' if in_view else 'memory'}",
            feedback=feedback,
            keep_prompt=in_view,
            text=f"{WITH_FEEDBACK[feedback]}\n\n{IN_VIEW[in_view]}",
        )
    add_block(study, "page", title="Welcome", text=WELCOME)
    add_block(study, "questionnaire", title="About you", items=msgspec.to_builtins(BACKGROUND))
    add_block(study, "trials", title="Draw the graphs")
    add_block(study, "tlx", confirmed=True, text="Think of the round that you have just finished.")
    add_block(study, "sus", confirmed=True, varies=False, text="Think of drawing with tidied ink.")
    add_block(study, "questionnaire", title="Last questions", items=msgspec.to_builtins(CLOSING))
    return study

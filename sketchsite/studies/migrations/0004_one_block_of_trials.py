"""A study from before blocks becomes one block of trials, behind a questionnaire if it asked background questions."""

import re
from typing import Any

from django.db import migrations

MARKDOWN = re.compile(r"https?://\S+|([\\`*_\[\]#>|])")
ABOUT = {"kind": "questionnaire", "title": "About you"}


def as_markdown(text: str) -> str:
    return MARKDOWN.sub(lambda found: f"\\{found[1]}" if found[1] else found[0], text.replace("\r\n", "\n"))


def item(number: int, text: str, choices: str = "") -> dict[str, Any]:
    options = [choice.strip() for choice in choices.split(";") if choice.strip()]
    return {"name": f"q{number}", "text": text} | (
        {"kind": "choice", "choices": options} if options else {"kind": "text"}
    )


def convert(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("studies", model).objects.using(schema_editor.connection.alias)

    rows("Consent").update(is_markdown=False)
    for study in list(rows("Study")):
        asked = dict(rows("Question").filter(study=study).order_by("id").values_list("text", "choices"))
        items = {text: item(number, text, choices) for number, (text, choices) in enumerate(asked.items(), 1)}
        about = rows("Block").create(study=study, position=1, items=[*items.values()], **ABOUT) if items else None
        shown = {
            "kind": "trials",
            "title": "Drawing",
            "text": as_markdown(study.instructions),
            "recogniser": study.recogniser,
        }
        kept = {name: getattr(study, name) for name in ("feedback", "repetitions", "order", "quota", "practice_trials")}
        block = rows("Block").create(study=study, position=2, varies=True, **shown, **kept)
        people = rows("Participant").filter(study=study).exclude(consent=None).order_by("preview", "id")
        for place, person in enumerate(list(people), 1):
            # An answer outlives a question that was reworded or deleted.
            for text in person.answers:
                items.setdefault(text, item(len(items) + 1, text))
            theirs = [each for text, each in items.items() if text in asked or text in person.answers]
            if theirs:
                answers = {items[text]["name"]: answer for text, answer in person.answers.items()}
                given = answers if answers or person.position else None
                rows("Stage").create(participant=person, number=1, block=about, items=theirs, answers=given, **ABOUT)
            number = 2 if theirs else 1
            stage = rows("Stage").create(
                participant=person, number=number, block=block, feedback=person.feedback, **shown
            )
            rows("Trial").filter(participant=person).update(stage=stage)
            where = {"passed": number if person.position else 0, "position": person.position or 1}
            rows("Participant").filter(id=person.id).update(place=place, **where)


class Migration(migrations.Migration):
    dependencies = [("studies", "0003_blocks")]

    operations = [migrations.RunPython(convert)]

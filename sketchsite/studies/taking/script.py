"""All that a participant's page needs to go through the study, so that it can do so without a network."""

from typing import Any

import msgspec
from django.urls import reverse

from recognition.graphs.editing.moves import DRAGGING
from sketchsite.boards.options import Options
from sketchsite.studies.models import Participant, Prompt, Stage
from sketchsite.studies.taking.sockets import recogniser_of
from sketchsite.studies.taking.steps import may_go_back


def script(participant: Participant, secret: str, stages: list[Stage]) -> dict[str, Any]:
    """As static/js/studies/taking/route.js describes it. A prompt's label stays here, unless it is what is shown."""
    stage_of = {stage.id: stage for stage in stages}
    given = Prompt.objects.filter(id__in=participant.trials.values("prompt")).defer("picture", "example")
    prompts = {prompt.id: prompt for prompt in given}
    trials = participant.trials.order_by("position").values_list("stage", "prompt", "practice")
    page = reverse("studies:take", args=[secret])
    return {
        "passed": participant.passed,
        "position": participant.position,
        "stages": [
            {"timeLimit": stage.time_limit, "keepPrompt": stage.keep_prompt, "back": may_go_back(stage)}
            for stage in stages
        ],
        "trials": [
            {
                "stage": stage_of[stage].number,
                "prompt": prompt,
                "practice": practice,
                "recogniser": recogniser_of(stage_of[stage], prompts[prompt]),
            }
            for stage, prompt, practice in trials
        ],
        "prompts": {
            prompt.id: {
                "text": prompt.text or ("Copy this" if prompt.picture_type else prompt.label),
                "picture": f"{page}picture/{prompt.id}/" if prompt.picture_type else None,
            }
            for prompt in prompts.values()
        },
        "needsPen": participant.study.needs_pen and not participant.preview,
        "board": {"options": msgspec.to_builtins(Options()), "dragging": DRAGGING, "urls": {"board": page}},
        "urls": {"step": reverse("studies:step", args=[secret]), "sockets": f"/ws/take/{secret}/"},
    }

"""A study's design as one JSON file: all that a researcher set up, and nothing of any participant."""

import io
import json
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, Literal

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms.models import model_to_dict
from msgspec import Meta, Struct

from recognition.ink.formats.common import MB, FormatError
from recognition.ink.formats.text import decode_text
from sketchsite.pictures import of_upload
from sketchsite.studies.design import pictures, recruiting
from sketchsite.studies.design.forms import (
    MAX_BLOCKS,
    MAX_CONDITIONS,
    BlockForm,
    ConditionForm,
    ItemForm,
    PartForm,
    named,
)
from sketchsite.studies.design.pictures import Example
from sketchsite.studies.design.prompt_table import FENCE
from sketchsite.studies.exchange.importing import CONTROL_CHARACTER
from sketchsite.studies.models import MAX_LABEL, Block, Condition, Prompt, Study
from sketchsite.studies.questionnaires.items import Item
from sketchsite.studies.questionnaires.scales import SCALES

MARK = "sketchsite_design"
VERSION = 1
MAX_BYTES = 200 * MB
MAX_PROMPTS = 20_000
MAX_GRAPHS = 1_000
STUDY_FIELDS = ("title", "assignment", *recruiting.FIELDS)
KEYWORDS = ("kind", "scale", "order", "assignment", "entry")
"""Keys whose values are words of ours, and not the researcher's."""

Text = Annotated[str, Meta(pattern=r"^[^\x00]*\Z")]
Fields = dict[str, Any]


class DesignError(Exception):
    """Its message says where the file is wrong."""


class FilePrompt(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """`picture` is an uploaded one, in Base64. Those of examples and graphs are made anew."""

    label: Annotated[str, Meta(min_length=1, max_length=MAX_LABEL)]
    text: Text = ""
    in_use: bool = True
    graph: Text = ""
    example: Example | None = None
    picture: bytes | None = None


class Design(Struct, forbid_unknown_fields=True):
    """Settings, conditions and blocks have their forms' fields. They name prompts by number, from 1."""

    sketchsite_design: Annotated[int, Meta(ge=1)]
    study: Fields
    consent: Text = ""
    conditions: Annotated[list[Fields], Meta(max_length=MAX_CONDITIONS)] = []
    blocks: Annotated[list[Fields], Meta(max_length=MAX_BLOCKS)] = []
    prompts: Annotated[list[FilePrompt], Meta(max_length=MAX_PROMPTS)] = []


class _Content(Struct):
    kind: Literal["page", "trials", "questionnaire"]
    scale: str = ""
    items: list[Item] = []


class _StudyForm(recruiting.RecruitingForm):
    class Meta:
        model = Study
        fields = STUDY_FIELDS


def write_design(study: Study) -> bytes:
    prompts, consent = list(study.prompts.all()), study.consent()
    numbers = {prompt.id: number for number, prompt in enumerate(prompts, 1)}

    def fields(form: PartForm) -> Fields:
        values = {name: form.initial[name] for name in form.fields if name != "all_prompts"}
        if (chosen := values.pop("prompts", None)) is not None and not form.instance.all_prompts:
            values["prompts"] = sorted(numbers[prompt.id] for prompt in chosen)
        return values

    blocks = [
        {"kind": block.kind}
        | fields(BlockForm(instance=block, recognisers={}))
        | {name: value for name, value in [("scale", block.scale), ("items", block.questions())] if value}
        for block in study.blocks.all()
    ]
    design = Design(
        VERSION,
        {name: getattr(study, name) for name in STUDY_FIELDS},
        consent.text if consent else "",
        [fields(ConditionForm(instance=condition, recognisers={})) for condition in study.conditions.all()],
        blocks,
        [_file_prompt(prompt) for prompt in prompts],
    )
    return msgspec.json.format(msgspec.json.encode(design)) + b"\n"


def is_design(data: bytes) -> bool:
    """Whether a file means to be one, however wrong the rest of it is."""
    try:
        return f'"{MARK}"' in decode_text(data).lower()
    except FormatError:
        return False


@transaction.atomic
def read_design(data: bytes, study: Study, recognisers: Mapping[str, str]) -> list[str]:
    """Fills in and saves a new `study`, or raises DesignError and stores nothing.

    Returns what the researcher should know. A recogniser that is not among `recognisers` is left out.
    """
    design = _decoded(data)
    with _at("study"):
        _valid(_StudyForm(_over(model_to_dict(study, STUDY_FIELDS), design.study), instance=study)).save()
    study.set_consent(design.consent.replace("\r\n", "\n").strip())
    prompts = Prompt.objects.bulk_create(_prompts(study, design.prompts))
    missing = {}
    for what, parts in [("condition", design.conditions), ("block", design.blocks)]:
        for number, given in enumerate(parts, 1):
            with _at(f"{what} {number}"):
                if isinstance(name := given.get("recogniser"), str) and name and name not in recognisers:
                    missing[name], given["recogniser"] = True, ""
                part = Condition(study=study) if what == "condition" else _block(study, number, given)
                _save(part, given, prompts, recognisers)
    return [f"The recogniser “{name}” is not available here. Choose another in the design." for name in missing]


def _file_prompt(prompt: Prompt) -> FilePrompt:
    uploaded = bytes(prompt.picture) if prompt.picture and not (prompt.graph or prompt.example) else None
    return FilePrompt(prompt.label, prompt.text, prompt.in_use, prompt.graph, prompt.example, uploaded)


def _decoded(data: bytes) -> Design:
    if len(data) > MAX_BYTES:
        raise DesignError(f"A design file may be at most {MAX_BYTES // MB} MB.")
    try:
        document = json.loads(FENCE.sub("", decode_text(data)), object_hook=_tidied)
        if not isinstance(document, dict) or MARK not in document:
            raise DesignError(f'This is no study\'s design: it lacks the key "{MARK}".')
        if isinstance(document[MARK], int) and document[MARK] > VERSION:
            raise DesignError("This design was saved by a newer release of Sketchsite. Upgrade Sketchsite to open it.")
        json.dumps(document, ensure_ascii=False).encode()  # half of a surrogate pair cannot be stored
        return msgspec.convert(document, Design, strict=False)
    except msgspec.ValidationError as error:
        raise DesignError(f"The design cannot be read: {error}.") from None
    except (FormatError, ValueError, RecursionError) as error:
        raise DesignError(f"A design is a JSON file, and this cannot be read as one: {error}.") from None


def _tidied(given: Fields) -> Fields:
    """A JSON object without the letter case and spaces that an editor's keys and keywords may have."""
    tidy = {name.strip().lower(): value for name, value in given.items()}
    words = {name: value for name in KEYWORDS if isinstance(value := tidy.get(name), str)}
    return tidy | {name: unicodedata.normalize("NFKC", word).strip().lower() for name, word in words.items()}


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (ValidationError, msgspec.ValidationError) as error:
        cause = " ".join(error.messages) if isinstance(error, ValidationError) else f"{error}."
        raise DesignError(f"In the design's {place}: {cause}") from None


def _over(defaults: Fields, given: Fields) -> Fields:
    """A form's data. A form would take any text for true, and write a list out as text."""
    data = dict(defaults)
    for name, value in given.items():
        if name not in defaults:
            raise ValidationError(f"“{name}” is not one of its settings, which are: {', '.join(defaults)}.")
        kind: Any = bool if isinstance(defaults[name], bool) else str | int | float
        try:
            data[name] = defaults[name] if value is None else msgspec.convert(value, kind, strict=kind is not bool)
        except msgspec.ValidationError as error:
            raise ValidationError(f"{name}: {error}.") from None
    return data


def _valid(form: Any) -> Any:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise ValidationError(f"{name}: {errors[0]}")
    return form


def _prompts(study: Study, given: list[FilePrompt]) -> Iterator[Prompt]:
    if sum(bool(each.graph) for each in given) > MAX_GRAPHS:
        raise DesignError(f"A design may have at most {MAX_GRAPHS:,} graphs to copy.")
    for position, each in enumerate(given, 1):
        prompt = Prompt(study=study, position=position, label=each.label, text=each.text, in_use=each.in_use)
        with _at(f"prompt {position}"):
            if CONTROL_CHARACTER.search(each.label):
                raise ValidationError("A label cannot hold a tab or another control character.")
            if sum(map(bool, (each.graph, each.example, each.picture))) > 1:
                raise ValidationError("It can have one of a graph, an example and a picture.")
            if each.graph:
                prompt.graph, (prompt.picture_type, prompt.picture) = each.graph, pictures.of_graph(each.graph)
            elif each.example:
                prompt.example = [list(map(list, stroke)) for stroke in each.example]
                prompt.picture_type, prompt.picture = pictures.of_example(prompt.example)
            elif each.picture:
                prompt.picture_type, prompt.picture = of_upload(io.BytesIO(each.picture))
        yield prompt


def _block(study: Study, position: int, given: Fields) -> Block:
    """Takes out of `given` what the block's form has no field for."""
    own = {name: given.pop(name) for name in _Content.__struct_fields__ if name in given}
    content = msgspec.convert(own, _Content, strict=False)
    if (content.items or content.scale) and content.kind != Block.Kind.QUESTIONNAIRE:
        raise ValidationError("Only a questionnaire has items or a scale.")
    items = named([_valid(ItemForm(ItemForm.values_of(item))).item() for item in content.items])
    if content.scale:
        scale = SCALES.get(content.scale)
        if scale is None:
            raise ValidationError(f"The scale must be one of: {', '.join(SCALES)}.")
        if items and [item.name for item in items] != [item.name for item in scale.items]:
            raise ValidationError(f"{scale.title} needs the items {', '.join(item.name for item in scale.items)}.")
        items = scale.worded(items or scale.items)
    return Block(
        study=study, position=position, kind=content.kind, scale=content.scale, items=msgspec.to_builtins(items)
    )


def _save(part: Block | Condition, given: Fields, prompts: list[Prompt], recognisers: Mapping[str, str]) -> None:
    make = BlockForm if isinstance(part, Block) else ConditionForm
    blank: forms.ModelForm = make(instance=part, recognisers=recognisers)
    defaults = {name: blank.initial[name] for name in blank.fields if name != "all_prompts"}
    numbers = msgspec.convert(
        given.pop("prompts", None) if "prompts" in defaults else None, list[int] | None, strict=False
    )
    if wrong := [number for number in numbers or [] if not 1 <= number <= len(prompts)]:
        raise ValidationError(f"There is no prompt {wrong[0]}. They are numbered from 1 to {len(prompts)}.")
    chosen = {"all_prompts": numbers is None, "prompts": [prompts[number - 1].id for number in numbers or []]}
    _valid(make(_over(defaults, given) | chosen, instance=part, recognisers=recognisers)).save()

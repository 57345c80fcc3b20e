"""The designer: a study's blocks and conditions, the plan that comes of them, and the design as a file."""

from collections import Counter

import msgspec
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from sketchsite.downloads import file_response
from sketchsite.studies.admin.base import posted, study_page
from sketchsite.studies.admin.design_forms import DesignUploadForm, Questions
from sketchsite.studies.design.checks import problems
from sketchsite.studies.design.editing import NEW_BLOCKS, WITH_FEEDBACK, new_block, put_at
from sketchsite.studies.design.file import DesignError, read_design, write_design
from sketchsite.studies.design.forms import MAX_BLOCKS, MAX_CONDITIONS, BlockForm, ConditionForm
from sketchsite.studies.design.places import Plan
from sketchsite.studies.design.sequence import runs
from sketchsite.studies.models import Block, Condition, Participant, Study
from sketchsite.studies.taking.feedback import recogniser_choices

FIXED = (
    "Participants have been given these conditions, so none can be added or removed, nor the assignment changed."
    " Delete those participants, or download the design and start a new study from it."
)


@require_safe
def design(request: HttpRequest, study: Study) -> HttpResponse:
    plan, blocks = Plan(study), list(study.blocks.all())
    held = Counter(
        ((place or 0) % plan.cycle, bool(end)) for place, end in plan.holders().values_list("place", "finished")
    )
    places = [
        {
            "place": place,
            "conditions": plan.conditions_at(place),
            "finished": held[place % plan.cycle, True],
            "drawing": held[place % plan.cycle, False],
        }
        for place in range(1, plan.cycle + 1)
    ]
    context = {
        "tab": "design",
        "plan": plan,
        "places": places,
        "runs": runs(blocks) if plan.conditions else [(False, blocks)],
        "blocks": blocks,
        "new_blocks": NEW_BLOCKS,
        "assignments": Study.Assignment.choices,
        "fixed": plan.is_fixed() and FIXED,
        "problems": problems(study),
    }
    return study_page(request, study, "design", "Design", context)


@require_POST
@transaction.atomic
def arrange(request: HttpRequest, study: Study) -> HttpResponse:
    """The design page's buttons. Each says where things should end up, so that a double tap does no more than one."""
    plan = _locked_plan(study)
    moved, _, index = request.POST.get("move", "").partition(":")
    if found := [each for each in study.blocks.all() if str(each.id) == moved and index.isdecimal()]:
        put_at(found[0], min(int(index[:4]), MAX_BLOCKS))
    elif plan.is_fixed():
        messages.error(request, FIXED)
    elif request.POST.get("assignment") in Study.Assignment.values:
        Study.objects.filter(id=study.id).update(assignment=request.POST["assignment"])
    elif "compare" in request.POST and not plan.conditions:
        recogniser = study.blocks.exclude(recogniser="").values_list("recogniser", flat=True).first() or ""
        graphs = study.prompts.exclude(graph="").exists()
        for name, feedback in [("feedback", True), ("no feedback", False)]:
            text = WITH_FEEDBACK[feedback] if graphs else ""
            _add(Condition(study=study, name=name, feedback=feedback, recogniser=recogniser, text=text))
    return _back(study)


@transaction.atomic
def block(request: HttpRequest, study: Study, block_id: int | None = None, what: str = "") -> HttpResponse:
    if block_id is None and what not in NEW_BLOCKS:
        raise Http404
    row = new_block(study, what) if block_id is None else get_object_or_404(study.blocks, id=block_id)
    title = f"Edit “{row}”" if row.pk else f"Add a block: {NEW_BLOCKS[what]}"
    if "delete" in request.POST and row.pk:
        return _done(request, study, row, deleted=True)
    data = request.POST or None
    form = BlockForm(data, instance=row, recognisers=recogniser_choices(request.user))
    questions = Questions(data, block=row) if row.kind == Block.Kind.QUESTIONNAIRE else None
    if data and not row.pk and study.blocks.count() >= MAX_BLOCKS:
        form.add_error(None, f"A study can have at most {MAX_BLOCKS} blocks.")
    if form.is_valid() and form.check_feedback() and (questions is None or questions.is_valid()):
        row.items = msgspec.to_builtins(questions.items()) if questions else []
        return _done(request, study, form.save())
    context = {"form": form, "questions": questions, "row": row, "compares": study.conditions.exists(), "tab": "design"}
    return study_page(request, study, "block", title, context)


@transaction.atomic
def condition(request: HttpRequest, study: Study, condition_id: int | None = None) -> HttpResponse:
    plan = _locked_plan(study)
    row = Condition(study=study) if condition_id is None else get_object_or_404(study.conditions, id=condition_id)
    title, deletes = f"Edit “{row}”" if row.pk else "Add a condition", "delete" in request.POST and row.pk
    if plan.is_fixed() and (deletes or not row.pk):
        messages.error(request, FIXED)
        return _back(study)
    if deletes:
        Participant.with_previews.filter(study=study, preview=True).delete()
        return _done(request, study, row, deleted=True)
    form = ConditionForm(request.POST or None, instance=row, recognisers=recogniser_choices(request.user))
    if form.is_bound and not row.pk and len(plan.conditions) >= MAX_CONDITIONS:
        form.add_error(None, f"A study can have at most {MAX_CONDITIONS} conditions.")
    if form.is_valid() and form.check_feedback():
        if not row.pk:
            _add(row)
        return _done(request, study, form.save())
    context = {"form": form, "row": row, "fixed": plan.is_fixed(), "tab": "design"}
    return study_page(request, study, "condition", title, context)


@require_safe
def download_design(request: HttpRequest, study: Study) -> HttpResponse:
    return file_response(write_design(study), f"{study.slug}-design.json", "application/json")


def from_design(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("studies.add_study"):
        raise PermissionDenied("Only researchers can add a study.")
    form = DesignUploadForm(*posted(request), instance=Study(owner_id=request.user.pk))
    if form.is_valid():
        try:
            remarks = read_design(form.cleaned_data["design"], form.instance, recogniser_choices(request.user))
        except DesignError as error:
            form.add_error("design", str(error))
        else:
            messages.success(request, f"“{form.instance}” is ready as a draft.")
            for remark in remarks:
                messages.warning(request, remark)
            return _back(form.instance)
    about = "This makes a new study with the file's blocks, conditions, prompts and consent text, and no participants."
    return study_page(request, None, "form", "Import a design", {"form": form, "button": "Import", "about": about})


def _locked_plan(study: Study) -> Plan:
    """Nobody joins until the transaction ends."""
    return Plan(Study.objects.select_for_update(no_key=True).get(id=study.id))


def _add(condition: Condition) -> None:
    """The first condition applies to the blocks of trials, unless the researcher has said which blocks vary."""
    blocks = condition.study.blocks
    if not blocks.filter(varies=True).exists():
        blocks.filter(kind=Block.Kind.TRIALS).update(varies=True)
    condition.save()


def _done(request: HttpRequest, study: Study, row: Block | Condition, deleted: bool = False) -> HttpResponse:
    said = f"{'Deleted' if deleted else 'Saved'} the {row._meta.verbose_name} “{row}”."
    if deleted:
        row.delete()
    admin.site.get_model_admin(Study).log_change(request, study, said)
    messages.success(request, said)
    return _back(study)


def _back(study: Study) -> HttpResponse:
    return redirect("admin:studies_study_design", study.pk)

"""An owner's vocabularies: making them from files, looking into them, exporting and deleting."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, Min, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from sketchsite.accounts.browser import Browser, with_browser
from sketchsite.downloads import file_response
from sketchsite.symbols import choices, gallery, limits, uploads
from sketchsite.symbols.learning import described_recognizer
from sketchsite.symbols.limits import RefusedError
from sketchsite.symbols.models import Example, Vocabulary, clean_name
from sketchsite.throttle import Throttle

PAGE_SIZE = 60
UPLOADS = Throttle("vocabulary upload", limit=600, seconds=600)


@require_http_methods(["GET", "HEAD", "POST"])
@with_browser
def index(request: HttpRequest, browser: Browser) -> HttpResponse:
    kind = Vocabulary.Kind.DESCRIBED if request.POST.get("kind") == "described" else Vocabulary.Kind.TAUGHT
    problem = ""
    if request.method == "POST":
        if not UPLOADS.allow(request):
            return UPLOADS.refusal(request)
        try:
            return redirect(_start(request, browser, kind))
        except RefusedError as error:
            problem = str(error)
    context = {
        "vocabularies": Vocabulary.objects.of(browser)
        .annotate(sketches=Count("examples"), classes=Count("examples__label", distinct=True))
        .order_by("created"),
        "recovery_url": request.build_absolute_uri(reverse("boards:recover", args=[browser.secret])),
        "problems": {kind.value: problem},
        "titles": {kind.value: request.POST.get("title", "")},
        "max_name": limits.MAX_NAME,
    }
    return render(request, "symbols/library.html", context, status=422 if problem else 200)


@require_http_methods(["GET", "HEAD", "POST"])
@with_browser
def detail(request: HttpRequest, browser: Browser, vocabulary_id: UUID) -> HttpResponse:
    """Its classes, the sketches of one of them, or its descriptions. A POST uploads more."""
    vocabulary, problem = _own(browser, vocabulary_id), ""
    if request.method == "POST":
        if not UPLOADS.allow(request):
            return UPLOADS.refusal(request)
        try:
            _keep(request, vocabulary, _read(request, vocabulary.kind))
            return redirect(vocabulary)
        except RefusedError as error:
            problem = str(error)
    context: dict[str, object] = {"vocabulary": vocabulary, "problem": problem, "max_name": limits.MAX_NAME}
    if not vocabulary.is_taught:
        descriptions = described_recognizer(vocabulary).vocabulary.descriptions
        classes = [{"name": each.title, "parts": gallery.parts(each)} for each in descriptions]
        context |= {"classes": classes, "files": vocabulary.files.defer("data")}
    elif "label" in request.GET:
        sketches = _chosen(vocabulary, request.GET).order_by("-id").values("id", "picture")
        page = Paginator(sketches, PAGE_SIZE).get_page(request.GET.get("page"))
        if not page:
            return redirect(vocabulary)
        return render(request, "symbols/class.html", context | {"label": request.GET["label"], "page": page})
    else:
        context |= _page_of_classes(vocabulary, request.GET.get("page"))
    return render(request, "symbols/vocabulary.html", context, status=422 if problem else 200)


@require_POST
@with_browser
def rename(request: HttpRequest, browser: Browser, vocabulary_id: UUID) -> HttpResponse:
    vocabulary = _own(browser, vocabulary_id)
    try:
        Vocabulary.objects.filter(id=vocabulary.id).update(
            title=clean_name(request.POST.get("title", ""), "vocabulary")
        )
    except RefusedError as error:
        messages.warning(request, str(error))
    return redirect(vocabulary)


@require_POST
@with_browser
def delete(request: HttpRequest, browser: Browser, vocabulary_id: UUID) -> HttpResponse:
    for vocabulary in Vocabulary.objects.of(browser).filter(id=vocabulary_id):
        vocabulary.discard()
    return redirect("symbols:library")


@require_POST
@with_browser
def forget(request: HttpRequest, browser: Browser, vocabulary_id: UUID) -> HttpResponse:
    """Deletes the class `label`, or only its `sketch`."""
    vocabulary = _own(browser, vocabulary_id)
    if "label" not in request.POST:
        raise Http404
    vocabulary.forget(_chosen(vocabulary, request.POST))
    return redirect(f"{vocabulary.get_absolute_url()}?{urlencode({'label': request.POST['label']})}")


@require_safe
@with_browser
def export(request: HttpRequest, browser: Browser, vocabulary_id: UUID) -> HttpResponse:
    """All the sketches, those of the class `label`, or one `sketch`."""
    vocabulary = _own(browser, vocabulary_id)
    lines = _chosen(vocabulary, request.GET).order_by("id").values_list("line", flat=True)
    name = slugify(f"{vocabulary.title} {request.GET.get('label', '')}", allow_unicode=True) or "sketches"
    return file_response("".join(lines).encode(), f"{name}.jsonl")


@require_safe
@with_browser
def download(request: HttpRequest, browser: Browser, vocabulary_id: UUID, file_id: int) -> HttpResponse:
    file = get_object_or_404(_own(browser, vocabulary_id).files, id=file_id)
    return file_response(bytes(file.data), file.name)


@require_safe
def example(request: HttpRequest) -> HttpResponse:
    return file_response(choices.EXAMPLE_FILE.read_bytes(), choices.EXAMPLE_FILE.name)


def _own(browser: Browser, vocabulary_id: UUID) -> Vocabulary:
    return get_object_or_404(Vocabulary.objects.of(browser), id=vocabulary_id)


def _page_of_classes(vocabulary: Vocabulary, number: str | None) -> dict[str, object]:
    classes = vocabulary.examples.values("label").annotate(count=Count("id"), first=Min("id")).order_by("label")
    page = Paginator(classes, PAGE_SIZE).get_page(number)
    pictures = dict(Example.objects.filter(id__in=[row["first"] for row in page]).values_list("id", "picture"))
    return {"page": page, "classes": [{**row, "picture": pictures.get(row["first"], [])} for row in page]}


def _chosen(vocabulary: Vocabulary, query: QueryDict) -> QuerySet[Example]:
    examples = vocabulary.examples.all()
    try:
        if "label" in query:
            examples = examples.filter(label=clean_name(query.get("label", ""), "class"))
        return examples.filter(id=int(query.get("sketch", ""))) if "sketch" in query else examples
    except ValueError:
        raise Http404 from None


def _start(request: HttpRequest, browser: Browser, kind: Vocabulary.Kind) -> str:
    """Makes a vocabulary, and gives the address to go on to. A taught one may start with no files."""
    files = request.FILES.getlist("files")
    title = request.POST.get("title", "").strip()
    if kind == Vocabulary.Kind.TAUGHT and not files:
        return reverse("symbols:draw", args=[Vocabulary.start(browser, kind, title or "My symbols").slug])
    upload = _read(request, kind)
    stem = (files[0].name or "").lstrip(".").partition(".")[0]
    with transaction.atomic():
        vocabulary = Vocabulary.start(browser, kind, title or stem[: limits.MAX_NAME])
        _keep(request, vocabulary, upload)
    return vocabulary.get_absolute_url()


def _read(request: HttpRequest, kind: str) -> uploads.Upload:
    read = uploads.read_examples if kind == Vocabulary.Kind.TAUGHT else uploads.read_descriptions
    return read(request.FILES.getlist("files"))


def _keep(request: HttpRequest, vocabulary: Vocabulary, upload: uploads.Upload) -> None:
    if vocabulary.is_taught:
        added = vocabulary.add(upload.examples, refit=True)
        repeats = f", and left out {len(upload.examples) - added:,} repeated" * (added < len(upload.examples))
        messages.success(request, f"Added {added:,} sketch{pluralize(added, 'es')}{repeats}.")
    else:
        vocabulary.describe(upload.descriptions)
        messages.success(request, "The descriptions are loaded.")
    for note in upload.notes:
        messages.warning(request, note)

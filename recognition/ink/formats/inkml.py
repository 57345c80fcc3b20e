"""InkML, with the annotations that CROHME, FC_A and MathWriting use for labels and writers."""

from collections.abc import Iterator, Sequence

from lxml import etree

from recognition.ink.formats import markup
from recognition.ink.formats.common import NO_LABEL, check_size, checked, first_text, number_text, parse_number
from recognition.ink.formats.format import InkFormat
from recognition.ink.formats.groups import Group, with_groups
from recognition.ink.formats.inkml_contexts import Contexts
from recognition.ink.formats.inkml_views import PARTS, Span, Views
from recognition.ink.formats.markup import Element, attributes, children, tag
from recognition.ink.formats.traces import CHANNEL_NAMES, parse_trace
from recognition.ink.sample import Points, Sample

NAMESPACE = "http://www.w3.org/2003/InkML"
UNITS = {"T": "ms", "OTx": "deg", "OTy": "deg"}

Places = dict[Element, tuple[int, range]]
"""For each trace, the index of its stroke and its points there."""


def read(root: Element) -> Iterator[Sample]:
    """The file's one sketch, or one for each top-level trace group that has a "sample" annotation."""
    contexts = Contexts(root)
    views = Views(contexts)
    parts = [group for group in children(root, "tracegroup") if "sample" in _annotations(group)]
    if len(parts) < len(children(root, "trace", "tracegroup")):
        parts = []
    for part in parts or [root]:
        yield _sample(part, contexts, views)


def _sample(part: Element, contexts: Contexts, views: Views) -> Sample:
    traces = _traces(part, views)
    check_size(len(traces), sum((trace.text or "").count(",") for trace in traces), part.sourceline)
    strokes, places = _strokes(traces, contexts)
    groups = [
        group
        for element in part.iterdescendants()
        if tag(element) in ("tracegroup", "traceview") and (label := _label(element))
        if (group := _group(label, _own_spans(element, views), places, strokes)).strokes
    ]
    notes = _annotations(part)
    sample = Sample(
        strokes, _label(part), notes.get("writer"), markup.decode_extra(notes.get("extra"), part.sourceline)
    )
    return with_groups(checked(sample, part.sourceline), groups)


def _traces(part: Element, views: Views) -> list[Element]:
    """Those with the pen down. One among the definitions is ink only if a view outside them shows it."""
    defined = {each for store in children(part, "definitions") for each in store.iter() if tag(each) == "trace"}
    if defined:
        defined -= {span.trace for child in children(part, *PARTS) for span in views.spans(child)}
    traces = (element for element in part.iter() if tag(element) == "trace" and element not in defined)
    return [trace for trace in traces if attributes(trace).get("type") != "penUp"]


def _strokes(traces: list[Element], contexts: Contexts) -> tuple[list[Points], Places]:
    """A trace that continues another is part of the same stroke, and its differences run on from there."""
    chains: list[list[Element]] = []
    chain_of: dict[Element, list[Element]] = {}
    for trace in traces:
        prior = attributes(trace).get("priorref")
        chain = chain_of.get(contexts.find(prior, trace), []) if prior else []
        if not chain:
            chains.append(chain)
        chain.append(trace)
        chain_of[trace] = chain
    strokes: list[Points] = []
    places: Places = {}
    for chain in chains:
        channels, line, start = contexts.channels(chain[0]), chain[0].sourceline, 0
        if (points := parse_trace(",".join(trace.text or "" for trace in chain), channels, line)) is None:
            continue
        if (offset := attributes(chain[0]).get("timeoffset")) and any(each.from_trace_start for each in channels):
            points[:, 2:3] += parse_number(offset, "timeOffset", line)
        for trace in chain:
            stop = start + sum(bool(point.strip()) for point in (trace.text or "").split(","))
            places[trace], start = (len(strokes), range(start, stop)), stop
        strokes.append(contexts.on_canvas(chain[0], points))
    return strokes, places


def _own_spans(element: Element, views: Views) -> list[Span]:
    """A group's ink, but for that of the labelled groups inside it, which stand by themselves."""
    if attributes(element).get("tracedataref"):
        return list(views.spans(element))
    spans = [Span(trace) for trace in children(element, "trace")]
    for inner in children(element, "tracegroup", "traceview"):
        spans += [] if _label(inner) else _own_spans(inner, views)
    return spans


def _group(label: str, spans: list[Span], places: Places, strokes: list[Points]) -> Group:
    pieces: list[tuple[int, int, int]] = []
    found = [(places[trace][0], places[trace][1][start:stop]) for trace, start, stop in spans if trace in places]
    for index, start, stop in sorted({(index, points.start, points.stop) for index, points in found if points}):
        if pieces and pieces[-1][0] == index and start <= pieces[-1][2]:
            _, start, before = pieces.pop()
            stop = max(stop, before)
        pieces.append((index, start, stop))
    whole = all(stop - start == len(strokes[index]) for index, start, stop in pieces)
    return Group(label, [index for index, *_ in pieces], None if whole else [span for _, *span in pieces])


def _annotations(element: Element) -> dict[str, str]:
    notes: dict[str, str] = {}
    for note in children(element, "annotation"):
        given, text = attributes(note), note.text or ""
        notes.setdefault(given.get("type", "").lower(), text if given.get("space") == "preserve" else text.strip())
    return notes


def _label(element: Element) -> str | None:
    notes = _annotations(element)
    return first_text(notes.get("truth"), notes.get("label"))


def write(samples: Sequence[Sample]) -> bytes:
    """Several samples become one trace group each."""
    root = etree.Element(f"{{{NAMESPACE}}}ink", nsmap={None: NAMESPACE})
    widths = sorted({stroke.shape[1] for sample in samples for stroke in sample.strokes})
    if len(widths) == 1:
        _add_format(root, widths[0])
    else:
        definitions = _add(root, "definitions")
        for width in widths:
            _add_format(_add(definitions, "context", f"channels{width}"), width)
    for number, sample in enumerate(samples, 1):
        part = root
        if len(samples) > 1:
            part = _add(root, "traceGroup")
            _annotate(part, "sample", str(number))
        _add_sample(part, sample, f"s{number}t", name_contexts=len(widths) > 1)
    return markup.serialise(root)


def _add_sample(part: Element, sample: Sample, prefix: str, name_contexts: bool) -> None:
    groups, extra = markup.native_groups(sample)
    _annotate(part, "truth", sample.label or NO_LABEL)
    _annotate(part, "writer", sample.writer)
    _annotate(part, "extra", extra)
    for index, stroke in enumerate(sample.strokes):
        trace = _add(part, "trace", f"{prefix}{index}")
        trace.text = ", ".join(" ".join(map(number_text, point)) for point in stroke.tolist())
        if name_contexts:
            trace.set("contextRef", f"#channels{stroke.shape[1]}")
    for group in groups:
        element = _add(part, "traceGroup")
        _annotate(element, "truth", group.label)
        for index in group.strokes:
            _add(element, "traceView").set("traceDataRef", f"#{prefix}{index}")


def _add_format(parent: Element, width: int) -> None:
    trace_format = _add(parent, "traceFormat")
    for name in CHANNEL_NAMES[:width]:
        units = {"units": UNITS[name]} if name in UNITS else {}
        _add(trace_format, "channel").attrib.update({"name": name, "type": "double", **units})


def _annotate(parent: Element, kind: str, text: str | None) -> None:
    if text is not None:
        note = _add(parent, "annotation")
        note.set("type", kind)
        note.text = text
        if text != text.strip():
            note.set(markup.XML_NAMESPACE + "space", "preserve")


def _add(parent: Element, name: str, element_id: str | None = None) -> Element:
    given = {markup.XML_NAMESPACE + "id": element_id} if element_id else {}
    return etree.SubElement(parent, f"{{{NAMESPACE}}}{name}", given)


FORMAT = InkFormat("inkml", "InkML", (".inkml",), {"ink": read}, write_document=write, point_bytes=4, rank=2)

"""InkML's contexts: which channels a trace has, and what their values measure."""

import math
from typing import NamedTuple

import numpy as np

from recognition.ink.formats.common import MAX_VALUE, FormatError, parse_number
from recognition.ink.formats.markup import Element, attributes, children, tag
from recognition.ink.formats.traces import CHANNEL_NAMES, VALUE, Channel
from recognition.ink.sample import Points

DEFAULT_CHANNELS = [Channel(0), Channel(1)]
DEFAULTS = {
    "DefaultContext": ("format", "source", "transform"),
    "DefaultTraceFormat": ("format",),
    "DefaultCanvasTransform": ("transform",),
}
"""The ids that need no definition, and the parts of a context that each resets."""
LONGEST_MATRIX = 1_000
MAX_CHANNELS = 64
MAX_REFERENCE_DEPTH = 16
NAMED = ("trace", "tracegroup", "traceview", "traceformat", "context", "inksource", "canvastransform")
COLUMNS = {name.lower(): column for column, name in enumerate(CHANNEL_NAMES)}
MILLIMETRES = {"m": 1000, "cm": 10, "mm": 1, "himetric": 0.01, "in": 25.4, "pt": 25.4 / 72, "pc": 25.4 / 6}
DEGREES = {"deg": 1, "rad": 180 / math.pi}
UNITS: dict[str, dict[str, float]] = {
    "x": MILLIMETRES,
    "y": MILLIMETRES,
    "t": {"ms": 1, "s": 1000},
    "otx": DEGREES,
    "oty": DEGREES,
}


class _Context(NamedTuple):
    """A `<traceFormat>`, the `<inkSource>` that gives its resolution, and a `<canvasTransform>`, if any."""

    format: Element | None = None
    source: Element | None = None
    transform: Element | None = None


class _Step(NamedTuple):
    """What a value of 1 measures in a channel: in millimetres, milliseconds or degrees if `known`."""

    size: float
    known: bool


class Contexts:
    """Works out the channels of every trace, from the current context and from references to definitions.

    Time comes out in milliseconds and tilt in degrees. All x and y come out in the units of the first trace's x.
    """

    def __init__(self, root: Element) -> None:
        self._by_id = {
            given["id"]: element
            for element in root.iter()
            if tag(element) in NAMED and "id" in (given := attributes(element))
        }
        self._formats = [element for element in root.iter() if tag(element) == "traceformat"]
        self._resolved: dict[tuple[Element, _Context], _Context] = {}
        self._of_trace: dict[Element, _Context] = {}
        self._channels: dict[_Context, list[Channel]] = {}
        self._unit: _Step | None = None
        self._visit(root, _Context())

    def find(self, reference: str, referrer: Element) -> Element:
        """The element with this id. Raises `FormatError` if there is none."""
        name = reference.removeprefix("#")
        if name not in self._by_id:
            raise FormatError(f"nothing in the file has the id {name[:40]!r}", referrer.sourceline)
        return self._by_id[name]

    def channels(self, trace: Element) -> list[Channel]:
        """Some programs define one format and never refer to it. It is meant where points have more than x and y."""
        context = self._of_trace[trace]
        first_point = (trace.text or "").partition(",")[0]
        if context.format is None and len(self._formats) == 1 and len(VALUE.findall(first_point)) > 2:
            context = self._with(self._formats[0], context)
        if context.format is None:
            return DEFAULT_CHANNELS
        if context not in self._channels:
            self._channels[context] = self._declared(context.format, context.source)
        return self._channels[context]

    def on_canvas(self, trace: Element, points: Points) -> Points:
        """The trace's points, after its canvas transform if that is an affine map of x and y alone."""
        transform = self._of_trace[trace].transform
        for mapping in [] if transform is None else children(transform, "mapping")[:1]:
            for affine in children(mapping, "affine"):
                rows = [row.split() for row in (affine.text or "")[:LONGEST_MATRIX].split(",") if row.strip()]
                if list(map(len, rows)) == [3, 3]:
                    matrix = np.array([[parse_number(cell, "a factor", affine.sourceline) for cell in r] for r in rows])
                    points[:, :2] = points[:, :2] @ matrix[:, :2].T + matrix[:, 2]
        if not np.abs(points).max() <= MAX_VALUE:
            raise FormatError("the trace lies out of range", trace.sourceline)
        return points

    def _visit(self, parent: Element, current: _Context) -> None:
        for child in parent:
            if tag(child) in ("traceformat", "context"):
                current = self._with(child, current)
            elif tag(child) == "trace":
                self._of_trace[child] = self._with(child, current)
                self._visit(child, current)
            else:
                self._visit(child, self._with(child, current) if tag(child) == "tracegroup" else current)

    def _with(self, element: Element, current: _Context, depth: int = 0) -> _Context:
        """The context that holds once `element` has had its say."""
        if depth > MAX_REFERENCE_DEPTH:
            raise FormatError("the contexts refer to each other in a circle, or too deeply", element.sourceline)
        if (element, current) in self._resolved:
            return self._resolved[element, current]
        context, given = current, attributes(element)
        if tag(element) == "traceformat":
            _channel_elements(element)
            parent = element.getparent()
            source = parent if parent is not None and tag(parent) == "inksource" else current.source
            context = current._replace(format=element, source=source)
        elif tag(element) == "inksource":
            context = current._replace(source=element)
        elif tag(element) == "canvastransform":
            context = current._replace(transform=element)
        for kind in ("context", "inksource", "traceformat", "canvastransform"):
            reference = given.get(f"{kind}ref", "")
            if (name := reference.removeprefix("#")) in DEFAULTS:
                context = context._replace(**dict.fromkeys(DEFAULTS[name]))
            elif parts := children(element, kind) or ([self.find(reference, element)] if reference else []):
                context = self._with(parts[0], context, depth + 1)
        self._resolved[element, current] = context
        return context

    def _declared(self, trace_format: Element, source: Element | None) -> list[Channel]:
        elements = _channel_elements(trace_format)
        resolutions = {
            given.get("channel", "").lower(): element
            for element in (() if source is None else source.iter())
            if tag(element) == "channelproperty" and (given := attributes(element)).get("name") == "resolution"
        }
        steps = {name: _step(element, resolutions.get(name)) for name, element in elements if name in UNITS}
        unit = self._unit = self._unit or steps["x"]
        channels = []
        for name, element in elements:
            factor, given = steps[name].size if name in steps else 1.0, attributes(element)
            if name in ("x", "y"):
                base = next((step for step in (unit, steps["x"]) if step.known == steps[name].known), steps[name])
                factor *= (-1 if given.get("orientation") == "-ve" else 1) / base.size
                factor = math.copysign(1, factor) if steps[name] == base else factor
            intermittent = element.getparent() is not trace_format
            channels.append(Channel(COLUMNS.get(name), factor, intermittent, name == "t" and "respectto" not in given))
        return channels


def _channel_elements(trace_format: Element) -> list[tuple[str, Element]]:
    optional = [each for part in children(trace_format, "intermittentchannels") for each in children(part, "channel")]
    named = [(attributes(each).get("name", "").lower(), each) for each in children(trace_format, "channel") + optional]
    if len(named) > MAX_CHANNELS or not {"x", "y"} <= {name for name, _ in named}:
        raise FormatError(f"a trace format needs X and Y, and at most {MAX_CHANNELS} channels", trace_format.sourceline)
    return named


def _step(channel: Element, resolution: Element | None) -> _Step:
    """A resolution counts the steps in one unit. Office writes 0 where it knows none."""
    given = attributes(channel)
    sizes, unit, steps = UNITS[given["name"].lower()], given.get("units", ""), 1.0
    if resolution is not None:
        stated = attributes(resolution)
        value = parse_number(stated.get("value", ""), "the resolution", resolution.sourceline)
        if value > 0:
            per = stated.get("units", "").removeprefix("1/")
            unit, steps = per if per in sizes else unit, value
    return _Step(sizes.get(unit, 1) / steps, unit in sizes)

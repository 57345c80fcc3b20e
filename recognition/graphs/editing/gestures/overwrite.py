"""Writing on top of a weight or a label replaces it, and a slash through it deletes it."""

from dataclasses import replace

import numpy as np

from recognition.graphs.editing.edits import TEXT_HINTS, text_of, with_new_text
from recognition.graphs.editing.gestures.typeset import added_to_type, cleared
from recognition.graphs.editing.gestures.view import View, follows
from recognition.graphs.editing.holding import hold
from recognition.graphs.editing.ledger import Effect, Part, PinnedText
from recognition.graphs.items import Edge, Node
from recognition.graphs.labels import parse_weight
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace, box_around, crossings
from recognition.graphs.sizes import holds_name
from recognition.handwriting.reader import Alphabet
from recognition.ink.box import Box
from recognition.ink.plane import distances

STRAIGHT, CLOSED = 0.9, 0.3
"""The straightness of a bar, and of a ring."""
LIKELY = 0.5
OVERLAP = 0.25
"""A character that shares this much of its width with a text is on top of it, and not beside it."""
FRAGMENT = 0.3
"""Ink lower than this share of the writing round it is only the start of a text."""
LARGEST_NAME = 1.5
"""In radii of its ring."""

# In heights of the text that is there.
SHORTEST, TALLEST = 0.55, 2.0
NARROWEST, WIDEST = 0.4, 1.3
"""A character counts as at least this wide; a closed stroke that is wider than that is a ring."""
RETRACED = 0.12
"""A stroke that keeps this near the text's ink goes over it again."""
SHORTEST_SLASH, OFF_CENTRE = 1.1, 0.4


def written_over(view: View) -> Effect | None:
    """Hides the text that a stroke replaces, and the stroke itself if it is a slash."""
    trace = view.trace
    for part in view.written_near(trace.size):
        old, new = _split(view, view.ink(part.text_strokes), part)
        if not old or view.is_typeset(part) or _is_too_large(trace, part):
            continue
        text = box_around(old)
        slashes, surrounds = len(new) == 1 and _slashes(trace, old), _surrounds(new, text)
        if not (slashes or surrounds or _lies_on(trace, old)):
            continue
        if text.height < FRAGMENT * view.letter or view.meets_a_node(part) or _completes(view, part, old):
            continue
        if slashes:
            return replace(cleared(view, [part], [trace.id]), drawn=trace)
        if surrounds or _is_new(new, old, part, view):
            if len(new) == 1 and (added := added_to_type(view, part)):
                return added
            if _retraces(new, old) and not _reads_otherwise(new, part, view):
                return _touched_up(view, part)
            renewed = with_new_text(part, tuple(each.id for each in new))
            held = hold(view.items, renewed) if part.id in view.state.held else ()
            return Effect(trace, hidden=tuple(each.id for each in old), held=held, unpinned=(part.id,))
    return None


def _completes(view: View, part: Part, old: list[Trace]) -> bool:
    """Whether a curve has both its ends on a lone stem, as the bowl of a D has, or on the text's ring or half ring."""
    trace, height = view.trace, box_around(old).height
    if view.straightness > STRAIGHT or abs(trace.ends[1] - trace.ends[0]) < NARROWEST * height:
        return False
    half = view.previous
    if half and isinstance(part, Node) and half.id in part.strokes and half.id not in part.text_strokes:
        gaps = np.abs(np.subtract.outer(trace.ends, half.ends)).min(axis=1)
        if gaps.max() < abs(trace.ends[1] - trace.ends[0]) / 2:
            return True
    stems = old if len(old) == 1 and old[0].straightness > STRAIGHT else []
    ink = [*stems, *(view.ink(part.strokes) if isinstance(part, Node) and holds_name(part) else ())]
    return bool(ink) and bool(_gaps(trace, ink)[[0, -1]].max() < RETRACED * height)


def _retraces(new: list[Trace], old: list[Trace]) -> bool:
    return bool(np.quantile(_gaps(new[-1], old), 0.8) < RETRACED * box_around(old).height)


def _reads_otherwise(new: list[Trace], part: Part, view: View) -> bool:
    """Whether strokes are plainly a character that the part's text lacks, such as a 3 written on an 8."""
    (best, *_), fit = view.texts.read(new, "number" if isinstance(part, Edge) else "any")
    is_a_bar = len(new) == 1 and view.straightness > STRAIGHT
    return not is_a_bar and fit * best.confidence > LIKELY and best.label.lower() not in text_of(part).lower()


def _touched_up(view: View, part: Part) -> Effect:
    """Going over a text again leaves it as it reads."""
    pin = PinnedText(Text(text_of(part), part.alternatives, part.hint in TEXT_HINTS), view.trace.order)
    renewed = with_new_text(part, (*part.text_strokes, view.trace.id))
    held = hold(view.items, renewed) if part.id in view.state.held else ()
    return Effect(view.trace, held=held, texts={part.id: pin})


def _is_too_large(trace: Trace, part: Part) -> bool:
    return (
        isinstance(part, Node)
        and holds_name(part)
        and max(trace.box.height, trace.box.width) > LARGEST_NAME * max(part.rx, part.ry)
    )


def _split(view: View, ink: tuple[Trace, ...], part: Part) -> tuple[list[Trace], list[Trace]]:
    """The part's older text, and the strokes that the pen has been writing there without a break."""
    old, new, pin = list(ink), [view.trace], view.pin(part)
    while old and follows(old[-1], new[0]) and not (pin and pin.typed is not None):
        new.insert(0, old.pop())
    return old, new


def _slashes(trace: Trace, old: list[Trace]) -> bool:
    """Whether a straight stroke, too long for the bar of a 7 and too flat for a 1, goes through a text."""
    text = box_around(old)
    long_enough = trace.box.width > text.width and trace.size > SHORTEST_SLASH * text.height
    slanted = trace.straightness > STRAIGHT and trace.box.width > 0.5 * trace.box.height
    central = abs(trace.box.centre - text.centre) < OFF_CENTRE * text.height
    return long_enough and slanted and central and any(len(crossings(trace.path, each.path)) for each in old)


def _surrounds(new: list[Trace], text: Box) -> bool:
    """Whether a longer text is being written across a shorter one, with a character on each side of its middle."""
    box = box_around(new)
    sides = {trace.box.centre.real < text.centre.real for trace in new if trace.box.height > SHORTEST * text.height}
    return len(sides) == 2 and box.width < text.width + WIDEST * box.height and -box.gaps(text)[1] > 0.5 * text.height


def _lies_on(trace: Trace, old: list[Trace]) -> bool:
    """Whether a stroke of a character's size is on top of a text, and neither beside it nor round it."""
    text, box = box_around(old), trace.box
    across, down = text.gaps(box)
    tallest = TALLEST * min(text.height, 1.5 * max(each.box.height for each in old))
    if box.height < SHORTEST * text.height or max(box.height, box.width) > tallest or -down < text.height / 2:
        return False
    is_wide = box.union(text.grown(RETRACED * text.height)) == box or box.width > WIDEST * text.height
    if trace.straightness < CLOSED and is_wide:
        return False
    overlaps = -across > OVERLAP * max(box.width, NARROWEST * text.height)
    return text.left < box.x < text.right or (overlaps and _gaps(trace, old).min() < RETRACED * text.height)


def _gaps(trace: Trace, others: list[Trace]) -> np.ndarray:
    """From each point of a stroke to some others."""
    return np.min([distances(trace.path, each.path) for each in others], axis=0)


def _is_new(new: list[Trace], old: list[Trace], part: Part, view: View) -> bool:
    """Whether strokes on top of a text are a new text, and not a late part of one of its characters."""
    pin = view.pin(part)
    if (pin and pin.typed is not None) or (new[0].order > old[-1].order + 1 and new[-1].straightness < STRAIGHT):
        return True
    if len(new) == 1 and view.straightness > STRAIGHT and parse_weight(text_of(part)) is None:
        return False
    alphabet: Alphabet = "number" if isinstance(part, Edge) else "any"
    before, after = (view.texts.read(ink, alphabet) for ink in (old, old + new))
    best = after.candidates[0]
    return after.fit * best.confidence < LIKELY or (
        len(best.label) > len(before.candidates[0].label) and _crosses(new, old)
    )


def _crosses(new: list[Trace], old: list[Trace]) -> bool:
    return any(len(crossings(new[-1].path, each.path)) for each in old)

"""Writing on top of a weight or a label replaces it, and a slash through it deletes it."""

from recognition.graphs.editing.gestures.view import View
from recognition.graphs.items import Edge, Node
from recognition.graphs.reader.trace import Trace, box_around, crossings
from recognition.handwriting.reader import Alphabet
from recognition.ink.box import Box

PAUSE_MS = 1200
OVERLAP = 0.25
"""A character that shares this much of its width with a text is on top of it, and not beside it."""


def written_over(trace: Trace, view: View) -> tuple[str, ...]:
    """The strokes of the text that a stroke replaces, with the stroke itself if it is a slash."""
    nearby = [site.id for site in view.scene.sites.near(trace.box)]
    nearby += [route.id for route in view.scene.routes.near(trace.box.grown(3 * view.unit))]
    for item in map(view.items.get, nearby):
        if not isinstance(item, Node | Edge) or not view.traces_in(trace.box.grown(trace.size), item.text_strokes):
            continue
        if isinstance(item, Node) and max(trace.box.height, trace.box.width) > 1.5 * max(item.rx, item.ry):
            continue
        old, new = _split(trace, item, view)
        if old and len(new) == 1 and _slashes(trace, old):
            return trace.id, *(each.id for each in old)
        if old and (
            _surrounds(new, box_around(old)) or (_lies_on(trace, box_around(old)) and _is_new(new, old, item, view))
        ):
            return tuple(each.id for each in old)
    return ()


def _split(trace: Trace, item: Node | Edge, view: View) -> tuple[list[Trace], list[Trace]]:
    """The item's older text, and the strokes that the pen has been writing there without a break."""
    old, new = [view.state.traces[id] for id in item.text_strokes], [trace]
    typed = view.state.texts.get(item.id)
    while old and old[-1].order == new[0].order - 1 and not _paused(old[-1], new[0]):
        if typed and old[-1].order <= typed.order:
            break
        new.insert(0, old.pop())
    return old, new


def _slashes(trace: Trace, old: list[Trace]) -> bool:
    """Whether a straight stroke, too long for the bar of a 7 and too flat for a 1, goes through a text."""
    text = box_around(old)
    long_enough = trace.box.width > text.width and trace.size > 1.1 * text.height
    slanted = trace.straightness > 0.9 and trace.box.width > 0.5 * trace.box.height
    central = abs(trace.box.centre - text.centre) < 0.4 * text.height
    return long_enough and slanted and central and any(len(crossings(trace.path, each.path)) for each in old)


def _surrounds(new: list[Trace], text: Box) -> bool:
    """Whether a longer text is being written across a shorter one, with a character on each side of its middle."""
    box = box_around(new)
    sides = {trace.box.centre.real < text.centre.real for trace in new if trace.box.height > 0.55 * text.height}
    return len(sides) == 2 and box.width < text.width + 1.3 * box.height and -box.gaps(text)[1] > 0.5 * text.height


def _lies_on(trace: Trace, text: Box) -> bool:
    across, down = text.gaps(trace.box)
    centred = text.left < trace.box.centre.real < text.right or -across > OVERLAP * max(
        trace.box.width, 0.4 * text.height
    )
    sized = 0.55 * text.height < trace.box.height < 2 * text.height and trace.box.width < 2 * text.height
    circles_it = trace.straightness < 0.3 and trace.box.union(text.grown(0.1 * text.height)) == trace.box
    return centred and sized and not circles_it and -down > 0.5 * text.height


def _is_new(new: list[Trace], old: list[Trace], item: Node | Edge, view: View) -> bool:
    """Whether strokes on top of a text are a new text, and not a late part of one of its characters."""
    if item.id in view.state.texts or (new[0].order > old[-1].order + 1 and new[-1].straightness < 0.9):
        return True
    alphabet: Alphabet = "number" if isinstance(item, Edge) else "any"
    before, after = (view.texts.read(ink, alphabet) for ink in (old, old + new))
    best = after.candidates[0]
    return after.fit * best.confidence < 0.5 or (
        len(best.label) > len(before.candidates[0].label) and _crosses(new, old)
    )


def _crosses(new: list[Trace], old: list[Trace]) -> bool:
    return any(len(crossings(new[-1].path, each.path)) for each in old)


def _paused(before: Trace, after: Trace) -> bool:
    timed = before.points.shape[1] > 2 and after.points.shape[1] > 2
    return timed and abs(after.points[0, 2] - before.points[-1, 2]) > PAUSE_MS

"""The pen edits a text that was typed or opened from a file as it does handwriting, by where the type stands."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from recognition.graphs import figures
from recognition.graphs.editing.edits import text_of, with_new_text
from recognition.graphs.editing.gestures.view import View
from recognition.graphs.editing.holding import hold
from recognition.graphs.editing.ledger import Effect, Part, PinnedText
from recognition.graphs.editing.typesetting import typeset_box
from recognition.graphs.items import Edge, Node
from recognition.graphs.labels import parse_weight
from recognition.graphs.reader.texts import Text
from recognition.graphs.reader.trace import Trace, box_around
from recognition.graphs.sizes import holds_name
from recognition.ink.plane import distances
from recognition.sketch.events import MAX_TEXT

# In heights of type. People write larger than the page sets.
TALLEST = 4.2
LONGEST_SLASH = 7.0
SHORTEST = 0.6
POINT, OFF_ROW = 0.3, 0.45
SPACE = 1.0
"""The widest gap between a text and a character that is added to it, by the taller of the two."""
FLAT, ROUND, CLOSED = 0.4, 0.85, 0.2
"""The height of a minus and the width of a ring, by their other side; the straightness of a ring."""
SPANNED = 0.3
"""A slash reaches this share of the text's width to either side of its middle."""
CLEAR = 0.15
"""A character that shares less of its width with the type is beside it."""
SURE, LIKELY = 0.8, 0.5
SLASH = 0.9
"""The least straightness of a slash or a minus."""


def edited_type(view: View) -> Effect | None:
    """What a stroke on or beside a typeset text does to it."""
    if not view.state.texts:
        return None
    near = view.near(2 * view.trace.size + 3 * view.letter)
    rows = [_Row(view, part) for part in near if isinstance(part, Part) and view.is_typeset(part)]
    for row in sorted(rows, key=lambda row: max(row.whole.gaps(view.trace.box))):
        if effect := row.edited():
            return replace(effect, drawn=view.trace)
    return None


def added_to_type(view: View, part: Part) -> Effect | None:
    """Handwriting is shown as type once it is dry, so a character beside that type can land on the hidden ink."""
    row, trace = _Row(view, part), view.trace
    is_on_a_page = trace.further.size > 0
    is_clear = row.box.gaps(trace.box)[0] > -CLEAR * trace.box.width
    effect = row.edited() if row.text and is_on_a_page and is_clear else None
    return replace(effect, drawn=trace) if effect and not effect.hidden else None


def cleared(view: View, parts: Sequence[Part], strokes: Sequence[str] = ()) -> Effect:
    """Takes the names or weights from some parts, and deletes other strokes with them."""
    typed = [with_new_text(part, ()) for part in parts if view.pin(part)]
    return Effect(
        hidden=(*strokes, *(id for part in parts for id in part.text_strokes)),
        held=hold(view.items, *typed) if typed else (),
        texts={part.id: PinnedText(Text(""), view.trace.order, "") for part in typed},
    )


class _Row:
    """A typeset text, with the strokes that the pen has been adding to it without a break."""

    def __init__(self, view: View, part: Part) -> None:
        self.view, self.part, self.text = view, part, text_of(part)
        self.added: tuple[Trace, ...] = ()
        if (pin := view.pin(part)) and pin.typed and view.previous and view.previous.id in pin.added:
            self.text, self.added = pin.typed, view.ink(id for id in pin.added if id in part.text_strokes)
        self.box = typeset_box(part, self.text, view.unit)
        self.whole = self.box.union(box_around(self.added)) if self.added else self.box

    def edited(self) -> Effect | None:
        view, trace, box = self.view, self.view.trace, self.box
        if view.meets_a_node(self.part):
            return None
        if not self.added and self._is_slashed():
            return cleared(view, [self.part], [trace.id])
        height = max(self.whole.height, trace.box.height)
        across, down = self.whole.gaps(trace.box)
        if trace.size > TALLEST * box.height or across > SPACE * height or not self._may_be_writing():
            return None
        if abs(trace.box.y - self.whole.y) > OFF_ROW * height + (box.height if trace.size < POINT * height else 0) / 2:
            return self._extended() if self.added and max(across, down) < POINT * height else None
        ink = (*self.added, trace)
        # One character on the outer half of a long text's last letter is more of it, for want of room.
        is_squeezed = len(self.text) > 2 and abs(trace.box.x - box.x) > box.width * (1 - 1 / len(self.text)) / 2
        return self._replaced(ink) if self._covers(ink) and not (is_squeezed and not self.added) else self._extended()

    def _is_slashed(self) -> bool:
        """Whether a straight stroke, too flat for a 1, goes through the middle of the text from side to side."""
        trace, box = self.view.trace, self.box
        slanted = self.view.straightness > SLASH and trace.box.width > 0.5 * trace.box.height
        spans = trace.box.left < box.x - SPANNED * box.width and trace.box.right > box.x + SPANNED * box.width
        sized = box.height < trace.size < LONGEST_SLASH * box.height + box.width
        through = distances(np.array([box.centre]), trace.path)[0] < box.height / 2
        return slanted and spans and sized and through

    def _may_be_writing(self) -> bool:
        """Not if the stroke leaves the ring that the name is in, circles the text, or is a head at an edge's tip."""
        trace, part = self.view.trace, self.part
        if isinstance(part, Node) and holds_name(part):
            out = figures.radii(part, trace.path)
            return bool((out < 1).mean() > 0.8 and trace.box.width < 1.2 * part.rx)
        keeps_off = distances(np.array([self.box.centre]), trace.path)[0] > SHORTEST * self.box.height
        is_round = self.view.straightness < CLOSED and trace.box.width > ROUND * trace.box.height
        if trace.box.union(self.box) == trace.box and keeps_off and is_round:
            return False
        tips = np.array([complex(*edge.path[end]) for edge in self.view.edges for end in (0, -1)], complex)
        return not (distances(tips, trace.path) < POINT * self.box.height).any()

    def _covers(self, ink: tuple[Trace, ...]) -> bool:
        """Whether new ink is on the type, or on both sides of its middle with no room for the type between."""
        box, last = self.box, ink[-1].box
        if box.left < last.x < box.right and last.height > SHORTEST * box.height:
            return True
        left = [each.box.right for each in ink if each.box.x < box.x]
        right = [each.box.left for each in ink if each.box.x >= box.x]
        return bool(left and right) and min(right) - max(left) < box.width

    def _replaced(self, ink: tuple[Trace, ...]) -> Effect:
        ids = tuple(each.id for each in ink)
        old = tuple(id for id in self.part.text_strokes if id not in ids)
        return Effect(hidden=old, held=hold(self.view.items, with_new_text(self.part, ids)), unpinned=(self.part.id,))

    def _extended(self) -> Effect | None:
        trace, ink = self.view.trace, (*self.added, self.view.trace)
        before = self._read([each for each in ink if each.box.x < self.box.x], leads=True)
        after = self._read([each for each in ink if each.box.x >= self.box.x], leads=False)
        text = before.text + self.text + after.text
        if len(text) > MAX_TEXT:
            return None
        others = [other + self.text + after.text for other in before.alternatives]
        others += [before.text + self.text + other for other in after.alternatives]
        spoilt = parse_weight(self.text) is not None and parse_weight(text) is None
        read = Text(self.text, (), True) if spoilt else Text(text, tuple(others), before.doubtful or after.doubtful)
        pin = PinnedText(read, trace.order, self.text, tuple(each.id for each in ink))
        part = with_new_text(self.part, (*self.part.text_strokes, trace.id), self.text)
        return Effect(held=hold(self.view.items, part), texts={part.id: pin})

    def _read(self, ink: list[Trace], leads: bool) -> Text:
        """The characters on one side. A minus or a point has no size of its own, so the type tells what it is."""
        if not ink:
            return Text("")
        first, *rest = sorted(ink, key=lambda each: each.box.x)
        height, sign = max(self.box.height, box_around(ink).height), ""
        if not rest or first.box.right < box_around(rest).left:
            if first.size < POINT * height:
                sign = "."
            elif leads and first.straightness > SLASH and first.box.height < FLAT * first.box.width:
                sign = "-"
        if not (ink := [each for each in ink if not sign or each is not first]):
            return Text(sign)
        candidates, fit = self.view.texts.read(ink, "number")
        is_number = isinstance(self.part, Edge) and parse_weight(self.text) is not None
        if not is_number and (fit < LIKELY or (self.text.isalpha() and len(self.text) > 1 and fit < SURE)):
            candidates, fit = self.view.texts.read(ink, "any")
        best, *others = (sign + candidate.label for candidate in candidates[:4])
        return Text(best, tuple(others), candidates[0].confidence < SURE or fit < LIKELY)

import random

import msgspec
import pytest

from recognition.sketch.events import Carried, Erase, Event, InkNote, Move, Pen, Redo, SetColour, TextNote, Undo
from recognition.sketch.notes import Notes, thinned

PEN = Pen("#d6336c", 3)
INK = InkNote("ink", [[0, 0, 5, 0.5], [10, 0, 6, 0.5]], PEN)
TEXT = TextNote("text", "a\nb", 4, 8, 24, "#d6336c")


def carry(id, notes, shares):
    return Move(id, [], 100, 40, notes=[Carried(notes, shares)])


def test_a_move_takes_each_point_its_share_of_the_way_and_keeps_its_other_values():
    notes = Notes.of([INK, TEXT, carry("m", ["ink", "unknown"], [0, 0.5])])
    assert (notes.ink[0].points, notes.texts) == ([[0, 0, 5, 0.5], [60, 20, 6, 0.5]], (TEXT,))
    notes = Notes.of([INK, TEXT, carry("m", ["ink", "text"], [1])])
    assert (notes.ink[0].points[1], notes.texts[0].x) == ([110, 40, 6, 0.5], 104)


@pytest.mark.parametrize("count", [1, 2, 23, 24, 25, 500])
def test_thinned_events_leave_a_note_on_its_line(count):
    shares = [index / count for index in range(count)]
    events = [InkNote("ink", [[index, 0] for index in range(count)], PEN), carry("m", ["ink"], shares)]
    [whole], [thin] = Notes.of(events).ink, Notes.of(thinned(event, 24) for event in events).ink
    assert (len(thin.points), thin.points[-1]) == (min(count, 24), whole.points[-1])
    assert all(point in whole.points for point in thin.points)


def test_the_last_colour_stands():
    events = [SetColour("a", ["n:1", "e:2"], "#000000"), SetColour("b", ["n:1"], None)]
    assert Notes.of(events).colours == {"e:2": "#000000"}
    assert Notes.of([*events, Undo("u", ["b"])]).colours == {"n:1": "#000000", "e:2": "#000000"}


@pytest.mark.parametrize("seed", range(20))
def test_undo_takes_any_event_back_and_redo_restores_it(seed):
    dice, events = random.Random(seed), [INK, TEXT]
    for id in map(str, range(12)):
        some = dice.sample([event.id for event in events], 2)
        shift = [dice.random()]
        event = dice.choice([InkNote(id, [[1, 2]], PEN), Erase(id, some), carry(id, some, shift)])
        undo, redo = Undo("u", [id]), Redo("r", [id])
        assert Notes.of([*events, event, undo]) == Notes.of(events)
        assert Notes.of([*events, event, undo, redo]) == Notes.of([*events, event])
        events.append(event)


@pytest.mark.parametrize(
    "event",
    [
        {"type": "note", "points": [[0, 0]], "pen": {"colour": 'red"/><script>', "width": 1}},
        {"type": "note", "points": [[0, 0]], "pen": {"colour": "#000000", "width": 0}},
        {"type": "note", "points": [[0, 0], [1, 1, 1]], "pen": {"colour": "#000000", "width": 1}},
        {"type": "typed", "text": "a\0", "x": 0, "y": 0, "size": 9, "colour": "#000000"},
        {"type": "typed", "text": "a" * 2001, "x": 0, "y": 0, "size": 9, "colour": "#000000"},
        {"type": "move", "nodes": [], "dx": 1, "dy": 1},
    ],
)
def test_a_bad_note_is_invalid(event):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"id": "a", **event}, Event)

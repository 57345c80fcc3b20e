import numpy as np
import pytest

from recognition.coa.canvas import MAX_CANVAS_STROKES, CanvasReader, read_canvas
from recognition.coa.grouping import framed, judging, separation
from recognition.coa.reading.readings import Weighed
from recognition.coa.recognizer import CoaRecognizer
from recognition.shapes.ink.strokes import TooMuchInkError
from tests.recognition.coa.sketches import (
    DIAMOND,
    FRAME,
    SQUARE,
    TRACK,
    axis_of_advance,
    moved,
    quatrefoil,
    unit,
    write,
)
from tests.recognition.shapes.sketches import T, dashes, pen, ring, shuffled, sides

COMPANY = [*unit(), pen(-75j, -105j)]
UNKNOWN = [pen(*quatrefoil()), pen(*TRACK), pen(-105j, -130j)]
ARMOR = [pen(*DIAMOND), pen(*TRACK)]


def read(*symbols):
    """The label of each symbol found on a shuffled canvas, with the drawn symbols that its strokes came from."""
    owners = [number for number, symbol in enumerate(symbols) for _ in symbol]
    ink, order = shuffled([stroke for symbol in symbols for stroke in symbol])
    found = read_canvas(CoaRecognizer(), ink)
    return {shapes[0].label: sorted(owners[order[i]] for i in shapes[0].strokes) for shapes in found}


def test_neighbours_are_separated():
    recon = [*sides(*FRAME), pen(-90 + 60j, 90 - 60j)]
    assert read(moved(COMPANY, 0, 0), moved(recon, 260, 0), moved(ARMOR, 520, 0)) == {
        "057_F_CO_P_X_infantry": [0] * 4,
        "089_F_X_P_X_reconnaissance": [1] * 5,
        "023_H_X_P_X_armor": [2] * 2,
    }


def test_the_diagonals_of_units_in_a_grid_are_no_dashed_line():
    ink = [stroke for place in range(9) for stroke in moved(unit(), 330 * (place % 3), 300 * (place // 3))]
    assert [shapes[0].name for shapes in read_canvas(CoaRecognizer(), ink)] == ["Infantry (friendly)"] * 9


def test_a_unit_inside_an_area_is_not_taken_for_its_name():
    area = moved([pen(*ring(0, 450, 320)), *write("EA", -170j, 70)], 0, 0)
    assert read(area, moved(COMPANY, 40, 110)) == {
        "226_F_X_P_X_maneuverGeneralEngagementArea": [0] * 5,
        "057_F_CO_P_X_infantry": [1] * 4,
    }


@pytest.mark.parametrize("gap", [12, 70])
def test_a_unit_under_the_words_of_an_area_leaves_them_to_it(gap):
    area = [pen(*ring(0, 400, 340)), *write("EA RED", -1j * (120 + gap), 50)]
    assert read(area, ARMOR) == {
        "226_F_X_P_X_maneuverGeneralEngagementArea": [0] * len(area),
        "023_H_X_P_X_armor": [1] * 2,
    }


def test_the_rails_of_an_axis_may_start_at_the_corners_of_a_unit():
    small = moved([*sides(*FRAME), *COMPANY[1:]], 200, 200, 0.6)
    assert read(small, axis_of_advance(62 + 300 * T + 0j)) == {
        "057_F_CO_P_X_infantry": [0] * 7,
        "241_F_X_P_X_maneuverOffenseAxisOfAdvanceGroundSupportAttack": [1] * 3,
    }


def test_a_line_may_run_through_a_unit():
    line = moved([pen(-500 + 20j, 40j, 500), *write("PL", -480 - 30j, 45)], 0, 0)
    assert read(line, moved(ARMOR, 100, 0)) == {
        "223_F_X_P_X_maneuverGeneralPhaseLine": [0] * 4,
        "023_H_X_P_X_armor": [1] * 2,
    }


ATTACK = "000_F_X_P_X_maneuverOffenseDirectionOfAttackSupporting"


@pytest.mark.parametrize("start", [90, 90 + 60j])
@pytest.mark.parametrize("size", [0.4, 1.0])
def test_an_arrow_that_starts_at_a_unit_is_a_symbol_of_its_own(start, size):
    tip = start + 400 / size
    arrow = [pen(start, tip), pen(tip - 45 - 35j, tip, tip - 45 + 35j)]
    assert read(COMPANY, arrow) == {"057_F_CO_P_X_infantry": [0] * 4, ATTACK: [1] * 2}


def test_a_half_drawn_dashed_frame_leaves_a_neighbouring_arrow_alone():
    arrow = [pen(130, 480), pen(440 - 30j, 480, 440 + 30j)]
    assert read(dashes(FRAME, 14)[:8], arrow)[ATTACK] == [1] * 2


def test_an_axis_may_end_in_an_area():
    area = [pen(*ring(640, 190, 140)), *write("EA", 660, 45)]
    assert read(axis_of_advance(420 * T + 0j), area) == {
        "241_F_X_P_X_maneuverOffenseAxisOfAdvanceGroundSupportAttack": [0] * 3,
        "226_F_X_P_X_maneuverGeneralEngagementArea": [1] * 5,
    }


def test_a_unit_keeps_a_staff_that_continues_its_diagonal():
    (found,) = read_canvas(CoaRecognizer(), [*unit(), pen(-90 + 60j, -90 + 180j)])
    assert (found[0].name, found[0].strokes) == ("Infantry (friendly headquarters)", [0, 1, 2, 3])


def test_a_reader_gives_what_reading_afresh_gives():
    ink, reader = shuffled([*moved(COMPANY, 0, 0), *moved(ARMOR, 300, 0)])[0], CanvasReader(CoaRecognizer())
    for strokes in (*(ink[:count] for count in range(1, 7)), ink[1:]):
        assert reader.read(strokes) == read_canvas(CoaRecognizer(), strokes)


def test_a_stroke_costs_no_reading_of_the_symbols_that_it_leaves_be(monkeypatch):
    recognizer, calls = CoaRecognizer(), []
    weigh = recognizer.weigh
    monkeypatch.setattr(recognizer, "weigh", lambda sketch: calls.append(len(sketch.paths)) or weigh(sketch))
    reader, ink = CanvasReader(recognizer), [*moved(ARMOR, 260, 0), *moved(COMPANY, 0, 0)]
    reader.read(ink[:-1])
    calls.clear()
    reader.read(ink)
    assert calls == [4]


def test_a_stroke_costs_no_grouping_of_the_symbols_that_it_leaves_be(monkeypatch):
    area = [pen(*ring(0, 150, 110)), *write("EA", 0, 40)]
    ink = [*moved(area, 0, 600), *moved(ARMOR, 600, 0), *moved(COMPANY, 0, 0)]
    reader, asked = CanvasReader(CoaRecognizer()), []
    before = reader.read(ink[:-1])
    for module, name in ((framed, "_unit"), (separation, "_huddled")):
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, work=work: asked.append(work.__name__) or work(*args))
    after = reader.read(ink)
    assert asked == ["_unit"]
    assert [old is new for old, new in zip(before, after, strict=True)] == [True, True, False]


def test_neutral_and_unknown_units_stand_beside_each_other():
    assert read(moved([pen(*SQUARE), pen(*SQUARE[[0, 2]]), pen(*SQUARE[1::2])], 0, 0), moved(UNKNOWN, 300, 0)) == {
        "057_N_X_P_X_infantry": [0] * 3,
        "023_U_CO_P_X_armor": [1] * 3,
    }


def test_the_parts_of_one_symbol_are_not_read_as_symbols():
    assert read([*COMPANY, pen(*TRACK)]) == {"061_F_CO_P_X_infantryMechanized": [0] * 5}


def test_a_lone_symbol_with_a_name_is_weighed_once(monkeypatch):
    recognizer, calls = CoaRecognizer(), []
    weigh = recognizer.weigh
    monkeypatch.setattr(recognizer, "weigh", lambda sketch: calls.append(sketch) or weigh(sketch))
    found = read_canvas(recognizer, [*dashes(ring(0, 220, 150), 20), *write("EA RED", 0, 40)])
    assert [shapes[0].name for shapes in found] == ["Engagement area RED (friendly, anticipated)"]
    assert len(calls) == 1


def test_components_carry_the_stroke_numbers_of_the_canvas():
    found = read_canvas(CoaRecognizer(), [*moved(COMPANY, 0, 0), *moved(ARMOR, 600, 0)])
    assert {role.name: role.strokes for role in found[1][0].components} == {"frame": [4], "track": [5]}


def test_the_outlines_in_a_picture_are_no_areas_or_units():
    wheels = [pen(*ring(x + 95j, 35, 35)) for x in (-55, 55)]
    assert read([pen(*FRAME), *wheels, pen(90 - 60j, 150 - 130j, 210 - 130j), pen(-90, -200 - 40j, -230 + 60j)]) == {}


def test_a_bare_outline_around_a_unit_is_an_area():
    assert set(read([pen(*ring(0, 450, 320))], COMPANY)) == {
        "224_F_X_P_X_maneuverGeneralGeneralArea",
        "057_F_CO_P_X_infantry",
    }


def test_a_stray_mark_is_left_unread():
    assert read(moved(ARMOR, 0, 0), [np.array([[900.0, 900.0]])]) == {"023_H_X_P_X_armor": [0, 0]}


def test_a_messy_canvas_costs_a_bounded_number_of_readings(monkeypatch):
    monkeypatch.setattr(judging, "MOST_READINGS", 5)
    recognizer, calls, rng = CoaRecognizer(), [], np.random.default_rng(0)
    monkeypatch.setattr(recognizer, "weigh", lambda sketch: calls.append(sketch) or Weighed(np.inf, []))
    assert read_canvas(recognizer, list(rng.uniform(0, 900, (60, 1, 2)) + rng.uniform(0, 80, (60, 4, 2)))) == []
    assert 0 < len(calls) <= 5


def test_an_empty_canvas_has_no_symbols():
    assert read_canvas(CoaRecognizer(), []) == []


def test_too_many_strokes_are_refused():
    with pytest.raises(TooMuchInkError, match="limit is 1000"):
        read_canvas(CoaRecognizer(), [pen(0, 9)] * (MAX_CANVAS_STROKES + 1))

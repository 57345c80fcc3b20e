import pytest

from recognition.coa.canvas import CanvasReader, read_canvas
from recognition.coa.recognizer import CoaRecognizer
from tests.recognition.coa.sketches import axis_of_advance, unit, write
from tests.recognition.coa.test_canvas import ATTACK, read
from tests.recognition.shapes.sketches import T, dashes, pen, ring, shuffled

PHASE_LINE = "223_F_X_P_X_maneuverGeneralPhaseLine"
AREA = "226_F_X_P_X_maneuverGeneralEngagementArea"
MAIN_ATTACK = "239_F_X_P_X_maneuverOffenseAxisOfAdvanceGroundMainAttack"


def phase_line(x):
    return [pen(x - 260j, x + 12, x + 260j), *write("PL RED", x + 295j, 28)]


def area(x):
    return [pen(*ring(x, 170, 125)), *write("EA RED", x, 28)]


def arrow(start, tip):
    back = (start - tip) / abs(start - tip)
    return [pen(start, tip), pen(tip + back * (28 + 18j), tip, tip + back * (28 - 18j))]


def apart(**symbols):
    """What `read` gives when each symbol has its label and its own strokes."""
    return {label: [number] * len(ink) for number, (label, ink) in enumerate(symbols.items())}


@pytest.mark.parametrize(
    "symbols",
    [
        {MAIN_ATTACK: axis_of_advance(440 * T + 0j, main=True), AREA: area(685)},
        {MAIN_ATTACK: axis_of_advance(440 * T + 0j, main=True), AREA: area(625)},
        {ATTACK: arrow(-200 + 20j, 200 - 20j), PHASE_LINE: phase_line(0)},
        {AREA: area(0), PHASE_LINE: phase_line(125)},
        {MAIN_ATTACK: axis_of_advance(440 * T + 0j, main=True), ATTACK: arrow(180 + 200j, 220 - 200j)},
        {MAIN_ATTACK: axis_of_advance(440 * T + 0j, main=True), PHASE_LINE: phase_line(200), AREA: area(660)},
    ],
    ids=["axis at area", "axis into area", "arrow over line", "line over area", "arrow over axis", "three"],
)
def test_graphics_that_meet_keep_their_own_strokes(symbols):
    assert read(*symbols.values()) == apart(**symbols)


def test_a_dashed_line_across_an_area_is_anticipated_and_the_area_is_not():
    line = [*dashes([125 - 260j, 125 + 260j], 16), *write("PL", 175 + 240j, 28)]
    assert set(read(area(0), line)) == {AREA, "223_F_X_A_X_maneuverGeneralPhaseLine"}


def test_a_plain_cross_with_a_name_stays_one_symbol():
    found = read_canvas(CoaRecognizer(), [pen(-90, 90), pen(-90j, 90j), *write("AB", 50 - 45j, 30)])
    assert [shapes[0].name for shapes in found] == ["Target reference point AB (friendly)"]


def test_a_reader_takes_graphics_apart_as_reading_afresh_does():
    ink, reader = shuffled([*area(0), *phase_line(125)])[0], CanvasReader(CoaRecognizer())
    reader.read(ink[:-1])
    assert reader.read(ink) == read_canvas(CoaRecognizer(), ink)


def test_a_platoons_dots_stay_with_it_even_if_they_read_as_the_keyword_of_the_area_around_it(monkeypatch):
    platoon = [*unit(), *(pen(*ring(x - 85j, 10, 10)) for x in (-27, 0, 27))]
    reader = CanvasReader(CoaRecognizer())
    monkeypatch.setattr("recognition.coa.grouping.judging.family_named", lambda sketch: "Area")
    found = reader.read([*platoon, pen(*ring(0, 700, 500)), *write("EA RED", 300j, 80)])
    assert (found[0][0].name, found[0][0].strokes) == ("Infantry (friendly platoon)", [*range(len(platoon))])

"""Has the weights and drawings loaded, and the kernels compiled, before anyone waits for them."""

from recognition.coa.canvas import read_canvas
from recognition.coa.catalogue import FRAMELESS, Modifiers, entries, part_templates, templates
from recognition.coa.pictures import draw_symbol
from recognition.coa.recognizer import FIXED, CoaRecognizer
from recognition.coa.units.decision import MARK
from recognition.coa.units.icons import parts_of
from recognition.ink.plane import to_points

EXAMPLES = {
    "058_infantryLight": Modifiers(echelon="BDE", status="A", strength="REI"),
    "241_maneuverOffenseAxisOfAdvanceGroundSupportAttack": Modifiers(status="A"),
    "299_taskCounterattackByFire": Modifiers(),
    "000_maneuverOffenseDirectionOfAttackSupporting": Modifiers(),
    "263_mobilitySurvivabilityStrongPoint": Modifiers(echelon="CO"),
    "221_maneuverGeneralForwardLineOfTroops": Modifiers(),
    "200_taskBlock": Modifiers(),
    "226_maneuverGeneralEngagementArea": Modifiers(status="A"),
}
"""Between them, they take every compiled path."""


def warm_up() -> None:
    """Reads a few symbols. That takes about a second, and some twenty the first time after installing."""
    recognizer = CoaRecognizer()
    kinds = {part.type for entry in entries("Unit") for part in parts_of(entry)} - {MARK}
    parts = [template for kind in kinds for side in FRAMELESS for template in part_templates(kind, side)]
    for template in (*parts, *(each for entry in entries(*FIXED) for each in templates(entry.description))):
        _ = template.table, template.neighbours
    for entry in entries():
        if modifiers := EXAMPLES.get(entry.description.name):
            read_canvas(recognizer, [to_points(path) for path in draw_symbol(entry, modifiers)])

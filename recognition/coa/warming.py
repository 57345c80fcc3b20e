"""Has the weights and drawings loaded, and the kernels compiled, before anyone waits for them."""

from recognition.coa.canvas import read_canvas
from recognition.coa.catalogue import Modifiers, entries
from recognition.coa.pictures import draw_symbol
from recognition.coa.recognizer import CoaRecognizer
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
    for entry in entries():
        if modifiers := EXAMPLES.get(entry.description.name):
            read_canvas(recognizer, [to_points(path) for path in draw_symbol(entry, modifiers)])

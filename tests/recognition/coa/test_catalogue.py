import re

import pytest

from recognition.coa.catalogue import FAMILIES, Modifiers, entries, symbols, vocabulary
from tests.benchmarks.coa import inking, source
from tests.shared import needs_shared

needs_libraries = pytest.mark.skipif(not source.is_installed(), reason="`make accuracy` installs the libraries")
# The names that MIL-STD-2525C has shorter, by function code.
ABBREVIATED = {
    "U": "unit",
    "UCFMW": "SP wheeled mortar",
    "UUA": "CBRN",
    "EXN": "CBRN equipment",
    "UH": "C2 headquarters",
}


def test_the_vocabulary_loads_without_warnings_and_has_every_family():
    assert vocabulary().warnings == []
    assert {entry.family for entry in entries()} == set(FAMILIES)


def test_every_code_has_fifteen_characters():
    assert all(
        re.fullmatch(r"(S[FHNU]|G[FH])[A-Z][PA][A-Z-]{11}", entry.sidc(each)) for entry, each in symbols().values()
    )


def test_a_label_a_name_and_a_code_are_composed_from_the_modifiers():
    entry, modifiers = symbols()["023_H_BN_A_RED_armor"]
    assert modifiers == Modifiers("H", "BN", "A", "RED")
    assert (entry.name(modifiers), entry.sidc(modifiers)) == (
        "Armor (hostile battalion, anticipated, reduced)",
        "SHGAUCA----F---",
    )


@needs_shared
def test_the_labels_of_the_study_are_covered():
    assert sum(label in symbols() for label in inking.study_labels()) >= 491


@needs_libraries
def test_every_code_is_drawn_by_other_libraries_under_a_name_like_ours():
    drawings = source.draw([source.request(entry, next(entry.modifiers())) for entry in entries()])
    for entry, drawing in zip(entries(), drawings, strict=True):
        theirs = re.sub(r"[^a-z0-9]", "", drawing["title"].lower())
        ours = ABBREVIATED.get(entry.description.attributes["ATTR_SIDC"][4:10].strip("-"), entry.description.title)
        assert drawing["valid"], ours
        assert [word for word in re.findall(r"\w{3,}", ours.lower()) if word[:5] not in theirs] == [], theirs

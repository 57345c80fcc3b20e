from string import ascii_uppercase

import pytest
from django.core.management import CommandError, call_command

from recognition.coa.catalogue import entries
from recognition.coa.first_stage.fitting import fit_families, fit_first_stage
from recognition.coa.first_stage.statistical import leading_entries, shipped_model
from recognition.coa.reading.sketch import SymbolSketch
from recognition.coa.recognizer import CoaRecognizer
from recognition.handwriting.reader import Reader
from recognition.ink.sample import Sample
from recognition.symbols.model import SymbolError
from tests.recognition.coa.sketches import unit, write
from tests.recognition.shapes.sketches import T, pen

LETTERS = [Sample(write("A", 0, 40), letter) for letter in ascii_uppercase]


def test_the_shipped_first_stage_knows_every_description():
    assert sorted(shipped_model().labels) == sorted(entry.description.name for entry in entries())


def test_renderings_alone_teach_an_icon_and_real_sketches_add_to_them():
    odd = [pen(*((15 + 80 * T) * 2.718 ** (19j * T)))]
    model = fit_first_stage(LETTERS, [Sample(odd, "216_F_X_P_X_maneuverGeneralDecisionPoint")] * 6, renderings=2)
    assert next(iter(leading_entries(model, SymbolSketch(odd, Reader()), None))).description.title == "Decision point"
    assert CoaRecognizer(first_stage=model).recognize(unit())[0].label == "057_F_X_P_X_infantry"


def test_a_fitted_family_network_tells_its_doodles_from_symbols():
    doodles = [Sample([pen(*((15 + 80 * T) * 2.718 ** (1j * turns * T)))]) for turns in range(14, 26)]
    network = fit_families(LETTERS, doodles, [Sample(unit(), "057_F_X_P_X_infantry")], renderings=4)
    chances = [network.chances(SymbolSketch(ink, Reader())) for ink in (doodles[0].strokes, unit())]
    assert [max(each, key=each.get) for each in chances] == ["Doodle", "Unit"]


def test_a_sketch_with_a_foreign_label_is_refused():
    with pytest.raises(SymbolError, match="'cat' is not the label"):
        fit_first_stage(LETTERS, [Sample(unit(), "cat")])


def test_the_command_names_the_letters_that_are_missing(tmp_path):
    letters = tmp_path / "letters.jsonl"
    letters.write_text('{"label": "A", "strokes": [[[0, 9], [4, 0], [8, 9]]]}\n')
    with pytest.raises(CommandError, match="no sample of B, C"):
        call_command("fit_coa", letters=letters, out=tmp_path / "model.npz")

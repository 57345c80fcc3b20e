from dataclasses import replace

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from recognition.ink.files import write_samples
from recognition.ink.sample import Sample
from recognition.symbols.store import load_model
from tests.symbols import CROSS, HOUSE, HOUSES, RING, VEE


def ink(strokes):
    return [np.array(stroke, float) for stroke in strokes]


@pytest.fixture
def train(tmp_path):
    def run(drawings, **options):
        samples = [Sample(ink(strokes), label) for label, strokes in drawings.items()]
        write_samples(samples, "jsonl", tmp_path / "ink.jsonl")
        call_command("train", tmp_path / "ink.jsonl", out=tmp_path / "model.npz", descriptions=[HOUSES], **options)
        return load_model(tmp_path / "model.npz")

    return run


def test_an_unsure_forest_asks_the_stored_descriptions_and_then_the_templates(train):
    model = train({"House": CROSS, "ring": RING, "vee": VEE}, method="forest")
    unsure = replace(model, first=replace(model.first, sharpness=0.01))
    house, ring = unsure.recognize(ink(HOUSE)), unsure.recognize(ink(RING))
    assert (house.candidates[0].label, house.stage) == ("House", "descriptions")
    assert (ring.candidates[0].label, ring.stage) == ("ring", "templates")


def test_descriptions_of_no_class_are_refused(train):
    with pytest.raises(CommandError, match="No description is named"):
        train({"ring": RING, "vee": VEE}, method="forest")


def test_descriptions_need_the_forest(train):
    with pytest.raises(CommandError, match="Only --method forest"):
        train({"house": HOUSE})

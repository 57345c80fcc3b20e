"""An export's split by writer, and its licence."""

import csv
import io
import zipfile
from collections import Counter

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from recognition.ink.files import read_samples, read_upload
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.exchange.publishing import shares_of, split_writers
from tests.sketchsite.studies.people import sample

WRITERS = [f"w{number}" for number in range(5)]


@pytest.fixture
def filled(study):
    import_samples(study, [sample(label, writer) for writer in [*WRITERS, None] for label in ("ring", "hook")])
    return study


@given(st.integers(3, 60), st.sampled_from(["80/20", "70 15 15", "98/1/1"]), st.integers())
def test_a_split_is_near_its_shares_leaves_no_part_empty_and_ignores_order(count, split, seed):
    writers = list(map(str, range(count)))
    parts = split_writers(writers, split, seed)
    assert parts == split_writers(reversed(writers), split, seed)
    sizes = Counter(parts.values())
    assert all(sizes[part] and abs(sizes[part] - count * share / 100) < 2 for part, share in shares_of(split).items())


def test_a_seed_gives_the_same_split_in_every_release():
    tested = [[w for w, part in split_writers(WRITERS, "80/20", seed).items() if part == "test"] for seed in range(3)]
    assert tested == [["w3"], ["w3"], ["w4"]]


def test_every_format_carries_the_same_split_and_the_licence(filled, tmp_path):
    expected = split_writers(WRITERS, "60/40", 7) | {None: "train"}
    options = ["--split", "60/40", "--seed", "7", "--licence", "cc by 4.0"]
    call_command("study", "export", filled.slug, "--to", "inkml", "--out", tmp_path / "ink", *options)
    found = {(each.writer, each.extra["split"], each.extra["licence"]) for each in read_samples([tmp_path / "ink"])}
    assert found == {(*each, "CC-BY-4.0") for each in expected.items()}
    assert "Attribution 4.0" in (tmp_path / "ink.LICENCE.txt").read_text()
    assert "60/40 with seed 7. Writers: 3 train, 2 test." in (tmp_path / "ink.datasheet.txt").read_text()
    with zipfile.ZipFile(io.BytesIO(b"".join(Export(filled, "csv", split="60/40", seed=7).archive()))) as archive:
        rows = csv.DictReader(archive.read("features.csv").decode().splitlines())
        assert {(row["writer"] or None, row["split"]) for row in rows} == set(expected.items())


def test_an_export_with_a_split_and_a_licence_imports_again(filled):
    archive = b"".join(Export(filled, "jsonl", split="60/40", licence="Ours").archive())
    assert import_samples(filled, read_upload("all.zip", archive)).known == 12


@pytest.mark.parametrize(
    ("split", "cause"), [("80/30", "add up to 100"), ("half", "add up"), ("80/20", "needs as many")]
)
def test_a_split_that_cannot_be_made_is_refused(study, tmp_path, split, cause):
    import_samples(study, [sample()])
    with pytest.raises(CommandError, match=cause):
        call_command("study", "export", study.slug, "--to", "jsonl", "--out", tmp_path / "a.jsonl", "--split", split)
    assert not list(tmp_path.iterdir())

import csv
import io
import zipfile

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.io import arff

from recognition.ink.files import read_samples, write_samples
from recognition.symbols.features.table import NAMES, measure
from sketchsite.studies.exchange import archive, exporting, importing
from sketchsite.studies.exchange.exporting import Export
from sketchsite.studies.exchange.importing import import_samples
from sketchsite.studies.models import Drawing, Study
from sketchsite.studies.packing import pack_ink, unpack_features, unpack_ink
from tests.client import event
from tests.sketchsite.studies.people import PEN_STROKE, make_study, sample

SAMPLES = [sample("ring", "ada", source="x"), sample("é, 'b'", "bo", 0.1), sample(None, None, 3)]


def run(*arguments):
    call_command("study", *map(str, arguments), stderr=(said := io.StringIO()))
    return said.getvalue()


def essence(samples):
    return [(each.label, each.writer, [points.tolist() for points in each.strokes]) for each in samples]


@pytest.fixture
def file(tmp_path, transactional_db, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", 2)
    monkeypatch.setattr(exporting, "BATCH", 2)
    write_samples(SAMPLES, "jsonl", tmp_path / "in.jsonl")
    return tmp_path / "in.jsonl"


@given(st.lists(arrays(float, st.tuples(st.integers(1, 5), st.integers(2, 6)), elements=st.floats(-1e18, 1e18))))
def test_packed_ink_keeps_every_value(ink):
    assert [points.tolist() for points in unpack_ink(pack_ink(ink))] == [points.tolist() for points in ink]


def test_importing_creates_the_study_and_again_adds_nothing(file):
    assert run("import", "new", file, file) == "Added 3 sketches.\n"
    assert run("import", "new", file) == "Added 0 sketches. Already in the study: 3.\n"
    assert Study.objects.get(slug="new").participants.count() == 2


def test_sketches_that_are_alike_are_all_kept_once(study):
    assert [import_samples(study, [sample()] * copies).added for copies in (2, 2, 3)] == [2, 0, 1]


def test_a_failed_import_leaves_no_empty_study(file):
    with pytest.raises(CommandError, match=r"missing\.jsonl"):
        run("import", "new", file.with_name("missing.jsonl"))
    assert not Study.objects.exists()


@pytest.mark.parametrize("bad", [sample("x" * 201), sample(writer="a\0b"), sample(note="\0")])
def test_a_sketch_that_cannot_be_stored_is_named_and_the_rest_are_added(study, bad):
    outcome = import_samples(study, [sample(), bad])
    assert (outcome.added, [fault[:9] for fault in outcome.faults]) == (1, ["sketch 2:"])


@pytest.mark.parametrize("out", ["out", "out.zip"])
@pytest.mark.parametrize("format", ["jsonl", "sketchml", "inkml"])
def test_an_export_reads_back_as_what_was_imported(file, format, out):
    run("import", "new", file)
    run("export", "new", "--to", format, "--out", file.with_name(out))
    back = list(read_samples([file.with_name(out)]))
    assert essence(back) == essence(SAMPLES)
    assert back[0].extra["source"] == "x"
    assert "Already in the study: 3" in run("import", "new", file.with_name(out))
    assert file.with_name("out.datasheet.txt").exists() == (out == "out")


@pytest.mark.parametrize("format", ["jsonl", "sketchml", "inkml"])
def test_a_collected_sketch_is_exported_without_the_time_of_day_and_is_known_again(study, person, tmp_path, format):
    noon = 1_798_718_400_000.1
    tab = person.socket()
    slip, _ = tab.draw([[1, 2, noon]], [[x, y, noon + time, *rest] for x, y, time, *rest in PEN_STROKE])
    tab.submit(event("undo", targets=[slip["id"]]))
    person.step("next")
    (out := tmp_path / "out.zip").write_bytes(b"".join(Export(study, format).archive()))
    [back] = read_samples([out])
    assert ([points.tolist() for points in back.strokes], back.extra["undone"]) == ([PEN_STROKE], [[[1, 2, 0]]])
    assert str(import_samples(study, [back])) == "Added 0 sketches. Already in the study: 1."


def test_an_unknown_study_is_refused_with_the_known_ones(file):
    run("import", "new", file)
    with pytest.raises(CommandError, match="The studies are: new"):
        run("export", "old", "--to", "jsonl", "--out", file)


def test_rejected_and_practice_sketches_are_left_out_unless_asked_for(study):
    import_samples(study, map(sample, "abc"))
    Drawing.objects.filter(label="a").update(reviewed_label="z", status="relabelled", prediction="p")
    Drawing.objects.filter(label="b").update(status="rejected")
    Drawing.objects.filter(label="c").update(practice=True)
    everything = list(Export(study, "jsonl", rejected=True, practice=True).samples())
    assert [each.label for each in everything] == ["z", "b", "c"]
    assert everything[0].extra["sketchsite"]["prompted_label"] == "a"
    import_samples(other := make_study(slug="other"), everything)
    for each in (study, other):
        assert [each.label for each in Export(each, "jsonl").samples()] == ["z"]


def test_the_feature_table_measures_and_stores_what_is_missing(study):
    import_samples(study, [*SAMPLES, sample("=cmd")])
    rows = list(csv.DictReader(io.StringIO(b"".join(Export(study, "csv").table()).decode("utf-8-sig"))))
    assert [(row["label"], row["writer"]) for row in rows][1:] == [("é, 'b'", "bo"), ("", ""), ("'=cmd", "ada")]
    expected = list(measure(SAMPLES[0].strokes).values())
    np.testing.assert_allclose([float(rows[0][name]) for name in NAMES], expected, rtol=1e-5, atol=1e-30)
    assert all(unpack_features(row.features) for row in Drawing.objects.all())


def test_features_of_another_release_are_measured_again(study):
    import_samples(study, [sample()])
    Drawing.objects.update(features=b"old!" + bytes(8))
    assert tuple(Drawing.objects.get().feature_values()) == NAMES


def test_an_arff_reader_takes_the_table(study):
    import_samples(study, [sample("a ring"), sample("star"), sample(None)])
    rows, about = arff.loadarff(io.StringIO(b"".join(Export(study, "arff").table()).decode()))
    assert about.names() == [*NAMES, "class"]
    assert rows["class"].tolist() == [b"a ring", b"star", b"?"]


def test_an_archive_comes_in_pieces_before_its_last_file_is_made(monkeypatch):
    monkeypatch.setattr(archive, "CHUNK_BYTES", 100)
    names = iter(range(50))
    pieces = archive.zipped((f"{name}.txt", iter([b"a", b"%d" % name])) for name in names)
    first = next(pieces)
    assert next(names) < 10
    whole = zipfile.ZipFile(io.BytesIO(first + b"".join(pieces)))
    assert (whole.testzip(), len(whole.namelist()), whole.read("49.txt")) == (None, 49, b"a49")

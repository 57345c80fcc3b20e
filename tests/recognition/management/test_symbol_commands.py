import pytest
from django.core.management import CommandError, call_command
from lxml import html

from recognition.ink.files import write_samples
from recognition.ink.sample import Sample
from recognition.symbols.encoding.encoder import WEIGHTS
from recognition.symbols.store import load_model
from tests.recognition.symbols.sketches import PLAIN, best, draw, samples
from tests.symbols import HOUSE, HOUSES, INFANTRY, RING, VEE, WALLS, jsonl

INFANTRY_LABEL = "057_F_X_P_X_infantry"


@pytest.fixture
def file_of(tmp_path):
    def write(sketches, name="ink.jsonl"):
        write_samples(sketches, "jsonl", tmp_path / name)
        return str(tmp_path / name)

    return write


@pytest.fixture
def ink(file_of):
    return file_of(samples(each=4))


def test_train_writes_a_model_and_shows_progress(ink, tmp_path, capsys):
    call_command("train", ink, out=tmp_path / "new" / "model")
    assert best(load_model(tmp_path / "new" / "model"), draw("zed")) == "zed"
    printed = capsys.readouterr()
    assert not printed.out
    assert "20/20" in printed.err


def test_train_names_the_classes_that_direction_decides(file_of, tmp_path, capsys):
    call_command("train", file_of(samples(("left", "right", "zed"))), out=tmp_path / "model")
    assert "decide between left / right." in capsys.readouterr().err


def test_train_names_a_broken_file_and_learns_from_the_rest(ink, tmp_path, capsys):
    (tmp_path / "broken.jsonl").write_text("{")
    with pytest.raises(CommandError, match="without the input named above"):
        call_command("train", str(tmp_path / "broken.jsonl"), ink, out=tmp_path / "model")
    assert "broken.jsonl, line 1" in capsys.readouterr().err
    assert load_model(tmp_path / "model").labels == sorted(PLAIN)


def test_train_learns_the_labelled_parts_of_a_drawing(file_of, tmp_path):
    parts = [{"label": "zed", "strokes": [0]}, {"label": "plus", "strokes": [1, 2]}]
    call_command("train", file_of([Sample(draw("zed") + draw("plus"), extra={"groups": parts})]), out=tmp_path / "m")
    assert load_model(tmp_path / "m").labels == ["plus", "zed"]


def test_train_without_labels_says_so(file_of, tmp_path, capsys):
    with pytest.raises(CommandError, match="no labelled sketches"):
        call_command("train", file_of([Sample(draw("zed"))]), out=tmp_path / "model")
    assert "lack of a label" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["train", "analyze"])
def test_ink_is_never_overwritten(command, ink, file_of):
    other = file_of(samples(each=1), "other.jsonl.gz")
    with pytest.raises(CommandError, match="would be overwritten"):
        call_command(command, "--out", other, ink)


def test_evaluate_separates_writers(ink, capsys):
    call_command("evaluate", ink, folds=2)
    lines = capsys.readouterr().out.splitlines()
    assert "each writer in one fold only" in lines[0]
    assert lines[2].split()[:3] == ["default", "20", "100.0"]


def test_evaluate_reports_each_stage_of_the_cascade(ink, capsys):
    call_command("evaluate", ink, "--test", ink, method="forest")
    lines = capsys.readouterr().out.splitlines()
    assert "not separate" in lines[0]
    assert [line.split("  ")[0] for line in lines[2:5]] == ["first stage", "templates alone", "cascade"]


def test_evaluate_counts_classes_that_a_model_lacks(ink, file_of, tmp_path, capsys):
    call_command("train", ink, out=tmp_path / "model")
    call_command("evaluate", file_of(samples(("ladder",), each=3), "new.jsonl"), model=tmp_path / "model")
    assert "lacks: 3, of which 100.0% were answered as unknown" in capsys.readouterr().out


@pytest.mark.parametrize(("command", "message"), [("evaluate", "only one sketch"), ("analyze", "two or more sketches")])
def test_one_sketch_a_class_cannot_be_cross_validated(command, message, file_of):
    with pytest.raises(CommandError, match=message):
        call_command(command, file_of(samples(each=1)))


@pytest.mark.filterwarnings("ignore:Glyph")
def test_analyze_writes_one_report_in_which_labels_stay_text(file_of, tmp_path):
    odd = "<script>$\\oops$ 円"
    alike = [Sample(draw("zed", seed), odd, f"w{seed}") for seed in range(4)]
    call_command("analyze", file_of(samples(each=4) + alike), out=tmp_path / "report.html", folds=2)
    page = html.fromstring((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert [source[:15] for source in page.xpath("//@src")] == ["data:image/png;"] * 6
    assert len(page.xpath("(//table)[1]//tr[td]")) == 7
    assert odd in page.xpath("//td/text()")
    assert not page.xpath("//script")


def test_fit_encoder_leaves_the_shipped_weights_alone(tmp_path):
    pytest.importorskip("torch")
    with pytest.raises(CommandError, match="must be a new file"):
        call_command("fit_encoder", str(tmp_path), out=WEIGHTS)


@pytest.mark.parametrize(
    ("model", "labelled", "row", "confusion"),
    [
        ("shapes", {"Ellipse": RING, "rectangle": [WALLS], "line": VEE}, "3 66.7", "1 × line taken for polyline"),
        ("shapes", {"ellipse": RING, "circle": RING}, "2 50.0", "1 × ellipse taken for circle"),
        ("coa", {INFANTRY_LABEL: INFANTRY, "cat": RING}, "1 100.0", "classes that the model lacks: 1"),
        (str(HOUSES), {"house": HOUSE, "hotel": [[[5, 5]]]}, "2 50.0", "1 × hotel taken for nothing"),
    ],
)
def test_evaluate_scores_a_geometric_recogniser(model, labelled, row, confusion, tmp_path, capsys):
    (tmp_path / "ink.jsonl").write_bytes(jsonl(*labelled.items()))
    call_command("evaluate", str(tmp_path / "ink.jsonl"), "--model", model)
    printed = " ".join(capsys.readouterr().out.split())
    assert row in printed
    assert confusion in printed

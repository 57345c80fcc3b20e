"""Labels and names in simulated handwriting."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from recognition.graphs.labels import edge_label
from recognition.graphs.reader.texts import Texts, _name
from recognition.graphs.reader.trace import Trace
from recognition.handwriting.reader import Reader
from tests.recognition.handwriting.pen import write


def page(*inks):
    return {
        str(i): tuple(
            Trace(f"{i}.{j}", j, stroke) for j, stroke in enumerate(write(ink) if isinstance(ink, str) else ink)
        )
        for i, ink in enumerate(inks)
    }


def labels(*inks, automaton=False):
    found = Texts(Reader()).edge_labels(page(*inks), automaton)
    return [found[id].text if id in found else None for id in page(*inks)]


def names(*inks, taken=()):
    found = Texts(Reader()).labels(page(*inks), set(taken))
    return [found[id].text if id in found else None for id in page(*inks)]


@pytest.mark.parametrize(
    ("written", "text"),
    [("-3", "-3"), ("2.5", "2.5"), ("2,5", "2.5"), ("10,000", "10000"), ("∞", "∞"), ("S", "5"), ("|", "1"), ("O", "0")],
)
def test_reads_a_label_among_weights(written, text):
    assert labels("4", "23", written) == ["4", "23", text]


def test_reads_flows():
    assert labels("11/16", "||/|6", "|/|", "0/4") == ["11/16", "11/16", "1/1", "0/4"]


@pytest.mark.parametrize(
    ("written", "texts"),
    [
        (["0,1", "|", "O", "ε"], ["0,1", "1", "0", "ε"]),
        (["a,b", "a", "b", "ε"], ["a,b", "a", "b", "ε"]),
        (["0.1", "0"], ["0,1", "0"]),
    ],
)
def test_reads_an_automaton_s_symbols(written, texts):
    assert labels(*written, automaton=True) == texts


def test_a_word_on_an_arrow_is_text():
    assert edge_label(labels("no", "no")[0], automaton=False) == (None, "no")


def test_a_scribble_is_no_label():
    rng = np.random.default_rng(0)
    assert labels("4", [40 * rng.random((15, 2)) for _ in range(3)]) == ["4", None]


def test_clear_labels_are_not_doubted_and_offer_other_readings():
    for text in Texts(Reader()).edge_labels(page("4", "23", "8"), automaton=False).values():
        assert not text.doubtful
        assert text.alternatives
        assert text.text not in text.alternatives


def test_a_ring_is_a_zero_among_numbers_and_a_letter_among_letters():
    assert names("O", "2", "3")[0] == "0"
    assert names("O", "A", "B", "N")[0] == "O"


@pytest.mark.parametrize(("others", "name"), [("XY", "G"), ("D", "G"), ("BCD", "E"), ("ABCDF", "E")])
def test_a_longer_series_outweighs_a_likelier_letter(others, name):
    option, _ = _name(["G", "E"], [0.9, 0.1], set(others), 0)
    assert "GE"[option] == name


def test_reads_subscripts():
    assert [name.lower() for name in names("v₀", "v₁", "v2")] == ["v0", "v1", "v2"]


def test_a_lone_repeat_is_doubtful():
    found = Texts(Reader()).labels(page("A", "N", "B"), {"A"})
    assert [(name.text, name.doubtful) for _, name in sorted(found.items())] == [
        ("A", True),
        ("N", False),
        ("B", False),
    ]


def test_a_second_graph_may_repeat_the_first_one_s_names():
    assert names("A", "B", "N", taken="ABN") == ["A", "B", "N"]


def test_a_phrase_is_no_name():
    assert names("A", "one" * 6) == ["A", None]


def test_an_ink_is_transcribed_once(monkeypatch):
    texts, inks = Texts(Reader()), page("4", "23")
    first = texts.edge_labels(inks, automaton=False)
    monkeypatch.setattr(Reader, "transcribe", None)
    assert texts.edge_labels(inks, automaton=False) == first
    assert texts.edge_labels(inks, automaton=True).keys() <= inks.keys()
    assert texts.labels(inks, set()).keys() == inks.keys()


strokes = st.lists(st.tuples(*[st.floats(-1e4, 1e4) | st.just(0.0)] * 2), min_size=1, max_size=6).map(np.array)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(strokes, max_size=5), max_size=4), st.booleans())
@example([[np.array([(0, 1e-310), (0, 0)])]], False)
def test_any_ink_gives_texts_that_are_not_empty(inks, automaton):
    texts = Texts(Reader())
    for found in (texts.edge_labels(page(*inks), automaton), texts.labels(page(*inks), set())):
        assert all(text.text and "" not in text.alternatives for text in found.values())

import pytest

from recognition.coa.grouping.keywords import family_named, find_notes
from recognition.coa.reading.sketch import SymbolSketch
from recognition.handwriting.reader import Reader
from recognition.ink.plane import to_path
from tests.recognition.coa.sketches import write


@pytest.mark.parametrize(("text", "family"), [("PL RED", "Line"), ("EA", "Area"), ("RED", ""), ("BLAKE", "")])
def test_a_keyword_tells_what_its_text_names(text, family):
    assert family_named(SymbolSketch(write(text, 0, 30), Reader())) == family


def test_a_name_under_a_keyword_goes_with_it_and_other_text_does_not():
    ink, reader = [*write("EA", 0, 30), *write("MY", 45j, 30), *write("NT", 200j, 30)], Reader()
    paths = dict(enumerate(map(to_path, ink)))
    notes = find_notes(reader, paths, lambda strokes: family_named(SymbolSketch([ink[i] for i in strokes], reader)))
    assert notes == [([0, 1, 2, 3, 4, 5, 6], "Area"), ([7, 8, 9], "")]

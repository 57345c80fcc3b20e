import csv
import io

import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from sketchsite.studies.design.prompt_table import read_prompts

CLEAN = [("ring", "Draw a ring"), ("étoile", "Five points, one stroke")]


def pairs(text):
    return [(row.label, row.text) for row in read_prompts(text)]


@pytest.mark.parametrize(
    "text",
    [
        'label,text\nring,Draw a ring\nétoile,"Five points, one stroke"',
        "\ufeffLABEL;Text\r\nring;Draw a ring\r\n;\r\nétoile;Five points, one stroke\r\n",
        "My prompts\n\nPrompt\tClass\tNotes\nDraw a ring\tring\tx\nFive points, one stroke\te\u0301toile",
        "sep=;\rlabel ; text\r ring ; Draw a ring\rlabel ; text\rétoile;Five points, one stroke",
        "```csv\nlabel;text\nring;Draw\xa0a ring\nétoile;Five points, one stroke\n```",
        "ring\tDraw a ring\nétoile\tFive points, one stroke",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(text):
    assert pairs(text) == CLEAN


@pytest.mark.parametrize(
    ("text", "labels"),
    [("a\n\n007\n,\n", ["a", "007", ","]), ("label\narrow, left\nlabel", ["arrow, left", "label"])],
)
def test_a_plain_list_has_one_label_a_line(text, labels):
    assert [label for label, _ in pairs(text)] == labels


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ring,Draw a ring", "Line 1: start with a header"),
        ("button\nlabel\nslider", "Line 2: this could be a header or a label"),
        ("label,text\nring,Round, and closed", "Line 2: the row has more cells"),
        ("label,text\n,Draw it", "Line 2: the row has no label"),
        ('label,text\nring,"Draw\nstar,Draw', "the quotes do not pair up"),
        ("label\n" + "x" * 201, "Line 2: a label is one line of at most 200"),
        ("\n".join(map(str, range(5001))), "at most 5,000 prompts"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_refused_with_its_line(text, message):
    with pytest.raises(ValidationError, match=message):
        read_prompts(text)


cells = st.text('ab ,;"|é', min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    csv.writer(file := io.StringIO(), delimiter=separator).writerows([("label", "text"), *rows])
    assert pairs(file.getvalue()) == rows

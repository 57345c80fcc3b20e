from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sketchsite.formatting import formatted
from sketchsite.studies.questionnaires.items import KINDS, Item
from sketchsite.studies.questionnaires.scales import SCALES
from tests.sketchsite.studies.people import Person, ask_first

ITEMS = [
    Item("ease", "likert", "Easy?", required=True),
    Item("hand", "choice", "Hand?", choices=["Left", "Right"]),
    Item("like", "slider", "Like?", least=0, most=1, step=0.1),
    Item("age", "number", "Age?", least=18),
    Item("say", "text", "Say?"),
]


@pytest.fixture
def asked(study):
    ask_first(study, *ITEMS)
    person = Person(study.link())
    person.consent()
    return person


def test_answers_are_stored_by_kind_and_optional_ones_can_be_left_out(asked):
    asked.step("next", answers={"ease": "4", "like": "0.3", "age": "", "say": " a\r\nb ", "other": "x"})
    assert asked.row.stages.first().answers == {"ease": 4, "like": 0.3, "say": "a\nb"}


@pytest.mark.parametrize(
    "wrong", [{"ease": ""}, {"ease": "6"}, {"hand": "x"}, {"like": "0.35"}, {"age": "nan"}, {"age": "3"}]
)
def test_a_wrong_answer_is_named_and_moves_nobody_on(asked, wrong):
    response = asked.step("next", answers={"ease": "1"} | wrong)
    assert (response.status_code, asked.row.passed) == (422, 0)
    assert f"{next(iter(wrong)).title()[:3]}" in response.json()["message"]


def test_a_questionnaire_cannot_be_skipped(asked):
    assert [asked.step(step).status_code for step in ("skip", "timeout", "back", "sideways")] == [422, 422, 422, 400]


@given(st.sampled_from(list(KINDS)), st.text(max_size=8) | st.floats().map(str))
def test_any_text_is_an_answer_within_bounds_or_is_refused(kind, text):
    with suppress(ValueError):
        answer = Item("q", kind, "Q?", choices=["a"], least=0, most=9).answer(text)
        assert answer is None or isinstance(answer, str) or 0 <= answer <= 9


@pytest.mark.parametrize(
    ("scale", "answers", "score"),
    [
        ("sus", [5, 1] * 5, 100),
        ("sus", [1, 5] * 5, 0),
        ("sus", [5, 4, 2, 1, 2, 3, 2, 4, 5, 2], 55),
        ("tlx", [10, 20, 30, 40, 50, 65], 35.83),
        ("tlx", [10, 20], None),
    ],
)
def test_the_standard_scores(scale, answers, score):
    names = [item.name for item in SCALES[scale].items]
    assert SCALES[scale].score(dict(zip(names, answers, strict=False))) == score


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("- **a**\n- b", "<li><strong>a</strong></li>", "*"),
        ("<script>alert(1)</script>", "&lt;script&gt;", "<script"),
        ("[x](javascript:alert(1))", ">x</a>", "javascript"),
        ("![x](https://example.org/t.png)", "<p>", "<img"),
        ("We keep:\n- ink\n- times", "<li>ink</li>\n<li>times</li>", "- ink"),
        ("See https://example.org/a_b_c?d=1&e=2.", 'href="https://example.org/a_b_c?d=1&amp;e=2"', "<em"),
    ],
)
def test_markdown_is_formatted_and_safe(text, has, lacks):
    assert has in formatted(text)
    assert lacks not in formatted(text)

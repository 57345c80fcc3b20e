import pytest

from recognition.ink.formats.common import FormatError
from tests.networks import notes, sketches

STATES = '<state id="0" name="even"><x>1</x><y>2</y><initial/></state><state id="1"><final/></state>'


def jff(*reads, kind="fa"):
    moves = "".join(f"<transition><from>0</from><to>1</to><read>{read}</read></transition>" for read in reads)
    return f"<structure><type>{kind}</type><automaton>{STATES}{moves}</automaton></structure>"


@pytest.mark.parametrize(
    ("reads", "label"), [(["0", "1"], "0,1"), ([""], "ε"), (["ab"], "ab"), (["[0-3]"], "0,1,2,3"), (["7"], "7")]
)
def test_transitions_between_two_states_are_one_edge_with_text(reads, label):
    assert sketches(jff(*reads)) == [f"*even>q1!:{label}"]


def test_more_symbols_than_a_label_holds_go_on_a_parallel_edge():
    first, second = sketches(jff("[a-z]"))[0].split()
    assert (first.count(","), second) == (19, "*even>q1!:u,v,w,x,y,z")


def test_an_old_file_has_its_states_in_the_root():
    assert sketches(jff("a").replace("<automaton>", "").replace("</automaton>", "")) == ["*even>q1!:a"]


def test_a_comma_in_one_transition_is_remarked_on():
    assert "“a,b” as one word" in notes(jff("a,b"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [(jff("a", kind="pda"), "type is 'pda'"), (jff("a").replace("<to>1", "<to>5"), "'5', which is not a node")],
)
def test_what_a_board_cannot_hold_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        sketches(text)


def test_the_format_of_jflap_8_is_named():
    with pytest.raises(FormatError, match="JFLAP 8"):
        sketches('<structure type="editor_panel"><structure type="fsa"/></structure>')

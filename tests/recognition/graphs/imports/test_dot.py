from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recognition.ink.formats.common import FormatError
from tests.networks import notes, sketches


@pytest.mark.parametrize(
    ("body", "graph"),
    [
        ("a -> {b c}", "a>b a>c"),
        ("{a; b} -> {c, d} [label=2]", "a>c:2 a>d:2 b>c:2 b>d:2"),
        ("a -> {b -> c} -> d", "b>c a>b a>c b>d c>d"),
        ("subgraph cluster_1 { label=Left; a -> b } subgraph { rank=same; c } b -> c", "a>b b>c"),
        ("subgraph s {a} subgraph s {b} x -> subgraph s {}", "x>a x>b"),
        ("a -> b; edge [dir=none]; b -> c; { edge [label=3] c -> d } d -> e", "a>b b-c c-d:3 d-e"),
        ('a; node [label="x"]; a -> b', "a>x"),
        ('a:n -> b:port:sw; "a":s -> "c:d"', "a>b a>c:d"),
        ('a -> b; "a" -> "b"', "a>b a>b"),
        ("a -> b [dir=back]; b -> c [dir=both]; c -> d [arrowhead=none]", "b>a b-c c-d"),
        ("a -> b [dir=both, arrowhead=none]", "b>a"),
        ('a -> b [style="bold,invis"]; b -> c [style=dashed]; c -> a [color=transparent]', "b~>c a"),
        ("a -> b; x [style=invis]; b -> x", "a>b"),
        (r'a [label="Old\nMill\l"]; b [label="\N\"s"]; c [label="x\\n"]; a -> b -> c', r'Old_Mill>b"s b"s>x\n'),
        ("a [label=<q<SUB>0</SUB>>]; b [label=<<b>x</b><br/>&lt;y&gt;>]; a -> b", "q0>x_<y>"),
        ('node [shape=record]; a [label="<l> |<m> 7|<r> "]; a:l -> b', "7>b"),
        ('"New " + "York" -> "Bos\\\nton"', "New_York>Boston"),
        ("-1 -> 2.5 [label=-3; name=x, src=y]; é -> ∞ [label=1]", "-1>2.5:-3 é>∞:1"),
        ('a -> b [label="4 km"]; b -> c [label="2.5km"]', "a>b:4 b>c:2.5"),
        ('a -> b [label="4 km"]; b -> c [label="200 m"]', "a>b:4 km b>c:200 m"),
        ('a -> b [label="1st"]; b -> c [label="3/7"]; c -> a [label="1 2"]', "a>b:1st b>c:3/7 c>a:1;2"),
        ("a -> b [weight=100]; b -> c", "a>b b>c"),
        ("a -> b [weight=100]; b -> c [weight=2]", "a>b:100 b>c:2"),
        ("a -> b [xlabel=5, penwidth=3]", "a>b:5"),
        ("/* c -> d */ a -> b // e -> f\n# g -> h\n", "a>b"),
        ('node [shape=doublecircle]; b; node [shape=circle]; "" [shape=none]; "" -> a; a -> b [label=0]', "*a>b!:0"),
        (r'a, b [shape=doublecircle]; s [shape=point]; s -> a; a -> b [label="0\n1"]', "*a!>b!:0,1"),
        ("node [shape=point]; a -> b -> c", "a>b b>c"),
    ],
)
def test_the_graph_is_the_one_that_graphviz_draws(body, graph):
    assert sketches(f"digraph {{ {body} }}") == [graph]


def test_strict_merges_repeats_and_their_attributes():
    assert sketches("strict graph { P -- Q [label=4]; Q -- P [color=red] }") == ["P-Q:4"]
    assert sketches("STRICT DiGraph { P -> Q [label=4]; Q -> P [label=1]; P -> Q [label=5] }") == ["P>Q:5 Q>P:1"]


def test_a_double_ring_in_a_weighted_graph_keeps_the_weights_and_asks():
    text = "graph { a [shape=doublecircle]; a -- b [label=12] }"
    assert sketches(text) == ["a-b:12", "a!-b:12"]


def test_each_graph_in_a_file_is_offered_and_one_in_a_comment_is_not():
    assert sketches("/*\ngraph old { x }\n*/ graph { a -- b }\ndigraph\nG\n{ c -> d }\nThat's all!") == ["a-b", "c>d"]


def test_long_names_are_cut_short_and_stay_apart():
    text = f'digraph {{ "{"x" * 50}a" -> "{"x" * 50}b" }}'
    assert (sketches(text), notes(text)) == ([f"…{'x' * 38}a>…{'x' * 38}b"], "Long names were cut short.")


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("graph {\na -- b\nc -- ;\n}", "cannot be read", 3),
        ('graph {\na -- "b }', "does not allow", 2),
        ("graph {" + "{\n" * 9 + "a -- ;" + "}" * 10, "cannot be read", 10),
        ("graph {\n{ a\n{ b }\n}\nc -- ;\n}", "cannot be read", 5),
        ("graph { a -- b", "ends before its closing brace", None),
        ("graph {\n" + "{" * 50 + "a" + "}" * 51, "nested too deeply", 2),
        ("graph { {%s} -- {%s} }" % ((" ".join(f"n{index}" for index in range(100)),) * 2), "1,000 edges", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_is_named_and_nothing_is_printed(text, cause, line, capsys):
    with pytest.raises(FormatError, match=cause) as caught:
        sketches(text)
    assert (caught.value.line, capsys.readouterr().out) == (line, "")


def test_the_depth_of_a_subgraph_does_not_count_against_its_size():
    edges = "".join(f"n{index} -- n{index + 1};" for index in range(40))
    assert sketches("graph {" + "{" * 9 + edges + "}" * 10) == sketches(f"graph {{{edges}}}")


PIECES = [*'ab {}[]=;,:"<>+\\\n', "->", "--", "node", "edge", "subgraph", "label", "shape=point", "strict", "1"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join))
def test_any_body_is_read_or_refused(body):
    with suppress(FormatError):
        assert all(sketches(f"digraph {{ {body} }}"))

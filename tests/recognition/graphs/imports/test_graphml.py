import pytest

from recognition.graphs.imports.files import holds_ink, read_networks
from recognition.ink.formats.common import FormatError
from tests.networks import notes, sketch, sketches

NODES = '<node id="a"/><node id="b"/>'


def graphml(body, keys="", default="directed"):
    return f'<graphml xmlns:y="y" xmlns:x="x">{keys}<graph edgedefault="{default}">{body}</graph></graphml>'


def edge(data, source="a", target="b"):
    return f'<edge source="{source}" target="{target}">{data}</edge>'


def drawn(parts):
    return f'<data key="g"><y:PolyLineEdge>{parts}</y:PolyLineEdge></data>'


def with_data(**values):
    keys = "".join(f'<key id="d{name}" for="edge" attr.name="{name}"/>' for name in values)
    data = "".join(f'<data key="d{name}">{value}</data>' for name, value in values.items())
    return graphml(NODES + edge(data), keys)


@pytest.mark.parametrize(
    ("source", "target", "graph"),
    [("none", "none", "a-b"), ("none", "delta", "a>b"), ("standard", "none", "b>a"), ("plain", "plain", "a-b")],
)
def test_yeds_arrowheads_give_the_direction(source, target, graph):
    assert sketches(graphml(NODES + edge(drawn(f'<y:Arrows source="{source}" target="{target}"/>')))) == [graph]


def test_yed_live_shares_its_styles():
    arrow = '<y:PolylineEdgeStyle.sourceArrow><y:Arrow type="TRIANGLE"/></y:PolylineEdgeStyle.sourceArrow>'
    shared = f'<data><y:SharedData><y:PolylineEdgeStyle x:Key="5">{arrow}</y:PolylineEdgeStyle></y:SharedData></data>'
    label = "<data><x:List><y:Label><y:Label.Text>4</y:Label.Text></y:Label></x:List></data>"
    edges = edge(f'{label}<data><y:GraphMLReference ResourceKey="5"/></data>')
    assert sketches(graphml(NODES + edges + edge("<data><y:PolylineEdgeStyle/></data>"), shared)) == ["b>a:4 a-b"]


def test_yeds_first_label_with_text_counts_and_its_dashes_are_kept():
    parts = '<y:LineStyle type="dashed"/><y:EdgeLabel/><y:EdgeLabel>4 km<y:LabelModel/></y:EdgeLabel>'
    assert sketches(graphml(NODES + edge(drawn(parts)))) == ["a~>b:4"]


def test_a_group_is_a_node_only_if_an_edge_ends_at_it():
    group = f'<node id="g"><graph edgedefault="undirected">{NODES}{edge("")}</graph></node><node id="c"/>'
    assert sketches(graphml(group + edge("", "b", "c"))) == ["b>c a-b"]
    assert "ends at a group" in notes(graphml(group + edge("", "g", "c")))


def test_a_caption_is_no_node():
    caption = '<node id="t"><data><y:Fill hasColor="false"/><y:BorderStyle hasColor="false"/></data></node>'
    assert sketches(graphml(NODES + caption + edge(""))) == ["a>b"]


@pytest.mark.parametrize(
    ("values", "graphs"),
    [
        ({"latency": 5, "road": "A1", "id": 9}, ["a>b:5"]),
        ({"id": 9}, ["a>b"]),
        ({"year": 2020, "weight": 3}, ["a>b:3"]),
        ({"minutes": 9, "km": 12}, ["a>b:12", "a>b:9"]),
        ({"label": "3/7", "weight": 7}, ["a>b:3/7"]),
        ({"label": "M1", "weight": 7}, ["a>b:7", "a>b:M1"]),
        ({"value": "friend"}, ["a>b"]),
    ],
)
def test_which_key_is_the_weight(values, graphs):
    assert sketches(with_data(**values)) == graphs


def test_a_boolean_key_is_no_weight():
    assert sketches(with_data(toll=1).replace("attr.name", 'attr.type="boolean" attr.name')) == ["a>b"]


def test_a_weight_that_is_no_number_is_refused():
    with pytest.raises(FormatError, match="'heavy' is not a number"):
        sketches(with_data(weight="heavy"))


def test_parallel_edges_stay_apart():
    assert sketches(graphml(NODES + edge("") + edge("", "b", "a"), default="undirected")) == ["a-b b-a"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "utf-8-sig"])
def test_a_file_saved_in_another_encoding_is_still_a_graph(encoding):
    data = ('<?xml version="1.0" encoding="UTF-8"?>' + graphml('<node id="Köln"/>')).encode(encoding)
    assert (holds_ink("a.xml", data), sketch(read_networks(data)[0])) == (False, "Köln")


def test_drawing_sites_write_names_weights_and_arrows_on_the_elements():
    nodes = '<node id="1" mainText="0" positionX="5" positionY="7"/><node id="2" name="1"/>'
    edges = (
        '<edge source="1" target="2" isDirect="true" weight="4" useWeight="true" text=""/>'
        '<edge vertex1="2" vertex2="1" isDirected="false" weight="1" useWeight="false"/>'
    )
    (network,) = read_networks(f"<graphml><graph>{nodes}{edges}</graph></graphml>".encode())
    assert (sketch(network), network.positions) == ("0>1:4 1-0", {0: (5, 7)})

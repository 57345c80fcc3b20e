import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from lxml import etree
from matplotlib.image import imread
from msgspec.structs import replace

from recognition.graphs.exports.formats import export
from recognition.graphs.exports.pictures.png import MAX_PIXELS, PIXELS_PER_UNIT
from recognition.graphs.exports.pictures.scene import lay_out
from tests.graphs import automaton, changed, make_graph

GRAPH = make_graph([("A", "B", 2.5), ("B", "C", None, False), ("C", "C", 0)], directed=True)


def svg(graph):
    return etree.fromstring(export(graph, "svg"))


def test_the_svg_shows_every_label_and_weight_and_marks_a_missing_one():
    assert [text.text for text in svg(GRAPH).iter("{*}text")] == ["2.5", "?", "0", "A", "B", "C"]


def test_only_arrows_have_heads():
    assert [head.getparent().get("data-id") for head in svg(GRAPH).iter("{*}polygon")] == ["e0", "e2"]


def test_a_head_touches_the_target():
    scene = lay_out(GRAPH)
    target = scene.shapes[1]
    assert np.linalg.norm(scene.lines[0].head[0] - target.centre) == pytest.approx(target.outlines[0].radii[0])


def test_a_label_is_no_svg_markup():
    label = "<script>a&b</script>"
    assert [text.text for text in svg(make_graph([], [label])).iter("{*}text")] == [label]


@pytest.mark.parametrize("shape", ["box", "diamond"])
def test_a_node_keeps_its_shape(shape):
    graph = replace(GRAPH, nodes=(replace(GRAPH.nodes[0], shape=shape),), edges=())
    assert len(svg(graph).find(".//{*}polygon").get("points").split()) == 4


def test_tikz_draws_every_part():
    text = export(GRAPH, "tikz").decode()
    assert [text.count(command) for command in (r"\draw[vertex]", r"\draw (", r"\fill", r"\node")] == [3, 3, 2, 6]


def test_the_png_has_ink_where_the_edge_is():
    image = imread(io.BytesIO(export(GRAPH, "png")))
    x, y = (lay_out(GRAPH).lines[1].path.mean(axis=0) * PIXELS_PER_UNIT).astype(int)
    assert image[y, x, :3].max() < 0.3 < image[0, 0, :3].min()


def test_a_label_is_no_formula_in_a_png():
    assert export(make_graph([], [r"$\nonsense$"]), "png").startswith(b"\x89PNG")


def test_far_apart_nodes_make_no_huge_png():
    graph = replace(GRAPH, nodes=(replace(GRAPH.nodes[0], x=1e7), GRAPH.nodes[1]), edges=())
    assert max(imread(io.BytesIO(export(graph, "png"))).shape) <= MAX_PIXELS


def test_threads_draw_the_same_png():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(export, [GRAPH] * 8, ["png"] * 8)) == {export(GRAPH, "png")}


def test_an_automaton_has_its_start_arrow_its_double_ring_and_its_text():
    picture = svg(changed(automaton(), e1={"dashed": True}))
    parts = {group.get("data-id"): [etree.QName(part).localname for part in group] for group in picture.iter("{*}g")}
    assert parts["n:p"] == ["ellipse", "polyline", "polygon", "text"]
    assert parts["n:q"] == ["ellipse", "ellipse", "text"]
    assert [text.text for text in picture.iter("{*}text")] == ["0,1", "ε", "1", "p", "q"]
    assert [line.getparent().get("data-id") for line in picture.iterfind(".//*[@stroke-dasharray]")] == ["e1"]


@pytest.mark.parametrize(("shape", "outlines"), [("dot", 1), ("corner", 0), ("bare", 0)])
@pytest.mark.parametrize("radius", [0, 3])
def test_a_drawing_without_rings_keeps_a_readable_size(shape, outlines, radius):
    looks = {"shape": shape, "rx": radius, "ry": radius}
    scene = lay_out(changed(GRAPH, A=looks, B=looks, C=looks))
    assert [len(node.outlines) for node in scene.shapes] == [outlines] * 3
    assert 0.5 < scene.width / lay_out(GRAPH).width < 2
    assert all((node.label.centre == node.centre).all() == (shape == "bare") for node in scene.shapes)


def test_a_name_outside_stays_there_and_in_the_picture():
    node = GRAPH.nodes[0]
    scene = lay_out(changed(GRAPH, A={"label_at": (node.x + 200, node.y)}))
    assert scene.shapes[0].centre[0] + 200 < scene.shapes[0].label.centre[0] < scene.width


@pytest.mark.parametrize("name", ["svg", "tikz", "png"])
@pytest.mark.parametrize("shape", ["ellipse", "box", "diamond", "dot", "bare", "corner"])
def test_any_shape_can_be_a_state(name, shape):
    plain = changed(GRAPH, A={"shape": shape})
    marked = [changed(plain, A=trait) for trait in ({"accepting": True}, {"start_from": (200, 0)})]
    assert len({export(graph, name) for graph in (plain, *marked)}) == 3


def test_an_edge_label_is_no_tex_command():
    assert rb"\textbackslash{}x\$" in export(automaton("\\x$"), "tikz")


def test_tiny_rings_get_their_automatic_names_beside_them():
    looks = {"rx": 2, "ry": 2, "automatic": True}
    for node in lay_out(changed(GRAPH, A=looks, B=looks, C=looks)).shapes:
        assert np.hypot(*(node.label.centre - node.centre)) > node.outlines[0].radii[0] + node.label.size / 2

import io

import networkx as nx
import pytest

from tests.client import SEVEN, TWO_NODES, event, of_kind


@pytest.fixture
def edge(tab):
    return of_kind("edge", *tab.draw(*TWO_NODES, SEVEN))[0]


def test_dijkstra_runs_on_the_drawing(client, config, edge):
    run = client.get(config["urls"]["run"], {"algorithm": "dijkstra", "source": edge["source"], "target": ""}).json()
    distances = [step["distances"][edge["target"]] for step in run["steps"] if edge["target"] in step["distances"]]
    assert distances[-1]["distance"] == 7


def test_a_run_takes_the_selected_part_as_a_graph_of_its_own_type(client, config, tab):
    nodes = [{"label": label, "x": 200 * index, "y": 0, "start": label == "p"} for index, label in enumerate("ABpq")]
    edges = [{"source": 0, "target": 1, "weight": 7}, {"source": 2, "target": 3, "directed": True, "text": "a"}]
    placed = of_kind("node", tab.submit(event("place", nodes=nodes, edges=edges)))
    part = ",".join(node["id"] for node in placed if node["label"] in "AB")
    run = client.get(config["urls"]["run"], {"algorithm": "kruskal", "part": part}).json()
    assert (sorted(run["labels"].values()), run["result"], run["notes"]) == (["A", "B"], {"total": 7}, [])
    assert client.get(config["urls"]["run"], {"algorithm": "kruskal", "part": "n:gone"}).status_code == 422


def test_a_negative_weight_is_refused_with_its_edge(client, config, tab, edge):
    tab.submit(event("text", item=edge["id"], text="-2"))
    response = client.get(config["urls"]["run"], {"algorithm": "dijkstra", "source": edge["source"]})
    assert (response.status_code, response.json()["edge"]) == (422, edge["id"])


def test_an_export_reads_back(client, config, edge):
    graph = nx.read_graphml(io.BytesIO(client.get(config["urls"]["export"], {"format": "graphml"}).content))
    assert [weight for _, _, weight in graph.edges(data="weight")] == [7]


def test_every_format_on_the_page_downloads_as_an_attachment(client, config, edge):
    assert config["formats"]
    for form in (form for form in config["formats"] if form["name"] != "jff"):  # which holds only automata
        response = client.get(config["urls"]["export"], {"format": form["name"], "algorithm": "kruskal"})
        assert response.status_code == 200
        assert response["Content-Disposition"].startswith('attachment; filename="untitled-board')


def test_a_title_cannot_break_the_file_name(client, config, edge):
    client.post(config["urls"]["rename"], {"title": '../"a";\r\nb'})
    response = client.get(config["urls"]["export"], {"format": "csv"})
    assert response["Content-Disposition"] == 'attachment; filename="a-b-matrix.csv"'


def test_zero_for_no_edge_is_refused_when_an_edge_weighs_zero(client, config, tab, edge):
    tab.submit(event("text", item=edge["id"], text="0"))
    response = client.get(config["urls"]["export"], {"format": "csv", "absent": "zero"})
    assert (response.status_code, response.json()["edge"]) == (422, edge["id"])


@pytest.mark.parametrize("query", ["run/", "export/", "export/?format=run-csv", "export/?format=csv&absent=x"])
def test_a_bad_request_says_what_to_choose(client, config, edge, query):
    response = client.get(config["urls"]["board"] + query)
    assert response.status_code == 422
    assert response.json()["message"].startswith(("Choose", "Run an algorithm"))


def test_a_blank_board_has_nothing_to_export(client, config):
    assert "no nodes" in client.get(config["urls"]["export"], {"format": "csv"}).json()["message"]

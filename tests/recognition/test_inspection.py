from recognition.inspection import Inspection
from recognition.models import StoredEvent
from tests.client import event, of_kind

NODES = [{"label": "A", "x": 100, "y": 100}, {"label": "B", "x": 400, "y": 100}]


def test_the_log_of_corrections_keeps_each_old_value(tab, config):
    placed = tab.submit(event("place", nodes=NODES, edges=[{"source": 0, "target": 1, "weight": 7}]))
    (edge,) = of_kind("edge", placed)
    for item, text in [(edge["id"], "1"), (edge["id"], ""), (edge["source"], "Q")]:
        tab.submit(event("text", item=item, text=text))
    assert [each.text for each in Inspection(config["id"]).corrections()] == [
        "Changed the label of the edge from node Q to node B from “7” to “1”",
        "Changed the label of the edge from node Q to node B from “1” to nothing",
        "Changed the name of a node from “A” to “Q”",
    ]
    StoredEvent.objects.update(before="")
    assert Inspection(config["id"]).corrections()[-1].text == "Set node Q to “Q”"

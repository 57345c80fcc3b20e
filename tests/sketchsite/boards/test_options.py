import pytest
from django.test import Client

from sketchsite.accounts.models import Owner


def choose(client, body):
    return client.post("/options/", body, content_type="application/json")


def test_options_add_up_and_are_remembered_for_new_boards(client, config):
    choose(client, {"panel": "kruskal"})
    expected = config["options"] | {"panel": "kruskal", "nodeSize": "fixed"}
    assert choose(client, {"nodeSize": "fixed"}).json() == expected
    assert client.get("/").context["config"]["options"] == expected
    assert Client().get("/").context["config"]["options"] == config["options"]


def test_reset_brings_back_the_defaults(client, config):
    choose(client, {"nodeSize": "fixed", "fullScreen": True})
    assert choose(client, {"reset": True}).json() == config["options"]


def test_a_graph_type_that_an_earlier_version_remembered_is_ignored(client, config):
    choose(client, {"panel": "matrix"})
    Owner.objects.update(options={"graphType": "unweighted-directed"})
    assert client.get("/").context["config"]["options"] == config["options"]


@pytest.mark.parametrize("body", [{"panel": "sort"}, {"colour": "red"}, {"nodeFill": "yes"}, [1], "{", b'{"\xff": 1}'])
def test_a_bad_option_is_refused_and_changes_nothing(client, config, body):
    response = choose(client, body)
    assert response.status_code == 400
    assert response.json()["message"]
    assert client.get("/").context["config"]["options"] == config["options"]

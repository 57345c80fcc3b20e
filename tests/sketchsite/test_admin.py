import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from recognition.models import Sketch, StoredEvent
from sketchsite.boards.models import Board
from tests.client import SEVEN, TWO_NODES, event


@pytest.fixture
def sketch(tab):
    tab.submit(event("undo", targets=[tab.draw(*TWO_NODES, SEVEN)[-1]["id"]]))
    return Sketch.objects.get()


def test_a_sketch_shows_its_ink_beside_its_interpretation(admin_client, sketch):
    page = admin_client.get(f"/admin/recognition/sketch/{sketch.id}/change/").text
    assert (page.count("<polyline"), page.count('opacity="0.2"')) == (4, 1)
    assert "data:image/svg+xml" in page


def test_the_lists_and_pages_open(admin_client, sketch):
    pages = {
        "recognition/sketch/": ">5</a>",
        f"recognition/sketch/?q={sketch.id.hex[:8]}": ">5</a>",
        f"recognition/storedevent/?sketch__id__exact={sketch.id}": "41 points by pen",
        f"recognition/storedevent/{StoredEvent.objects.get(seq=1).id}/change/": "<polyline",
        f"recognition/storedevent/{StoredEvent.objects.get(seq=5).id}/change/": "targets",
        "boards/board/": "Untitled board",
        f"boards/board/{sketch.id}/change/": f"/admin/recognition/sketch/{sketch.id}/change/",
    }
    for path, text in pages.items():
        assert text in admin_client.get(f"/admin/{path}").text


def test_events_cannot_be_edited_or_deleted_singly(admin_client, sketch):
    row = f"/admin/recognition/storedevent/{StoredEvent.objects.get(seq=1).id}"
    assert [admin_client.post(f"{row}/{action}/", {"post": "yes"}).status_code for action in ("change", "delete")] == [
        403,
        403,
    ]


def test_deleting_a_sketch_deletes_its_board(admin_client, client, config, sketch):
    admin_client.post(f"/admin/recognition/sketch/{sketch.id}/delete/", {"post": "yes"})
    assert not StoredEvent.objects.exists()
    assert client.get(config["urls"]["board"]).status_code == 404


def test_a_view_only_link_can_be_revoked(admin_client, sketch):
    Board.objects.get().share(True)
    admin_client.post("/admin/boards/board/", {"action": "stop_sharing", "_selected_action": [sketch.id]})
    assert Board.objects.get().share_token is None


def test_staff_see_no_ink_without_the_permission(sketch):
    staff = Client()
    staff.force_login(User.objects.create_user("staff", is_staff=True))
    assert staff.get(f"/admin/recognition/sketch/{sketch.id}/change/").status_code == 403


def test_one_form_makes_a_teacher(admin_client):
    teachers = Group.objects.get_or_create(name="Teachers")[0]
    passwords = dict.fromkeys(("password1", "password2"), "circles and arrows")
    admin_client.post("/admin/auth/user/add/", {"username": "ada", "groups": [teachers.id], **passwords})
    assert list(teachers.user_set.values_list("username", flat=True)) == ["ada"]


def test_no_two_entries_of_the_index_have_one_name(admin_client):
    names = [model["name"] for app in admin_client.get("/admin/").context["app_list"] for model in app["models"]]
    assert len(set(names)) == len(names)

import pytest
from django.contrib.auth.models import User

from sketchsite.accounts.first_run import setup_path

pytestmark = pytest.mark.django_db

FORM = {"username": "teacher", "password1": "chalk and a long ruler", "password2": "chalk and a long ruler"}


def test_there_is_no_account_until_the_link_is_used(client):
    assert client.get(setup_path()).status_code == 200
    assert not User.objects.exists()


def test_the_link_creates_the_administrator_and_signs_them_in(client):
    assert client.post(setup_path(), FORM, follow=True).request["PATH_INFO"] == "/admin/"
    assert User.objects.get().is_superuser


def test_the_link_works_once(client):
    link = setup_path()
    client.post(link, FORM)
    assert setup_path() is None
    assert client.post(link, FORM | {"username": "second"}).status_code == 404
    User.objects.all().delete()
    assert client.get(link).status_code == 404


def test_a_wrong_link_is_not_found(client):
    assert client.post("/setup/guess/", FORM).status_code == 404


def test_a_weak_password_is_refused_and_the_link_kept(client):
    link = setup_path()
    assert client.post(link, FORM | {"password1": "password", "password2": "password"}).context["form"].errors
    assert setup_path() == link

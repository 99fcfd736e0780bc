import pytest

from accounts.models import Player
from tests.client import PASSWORD, together

pytestmark = pytest.mark.django_db(transaction=True)

SUPERUSER = {"is_staff": True, "is_superuser": True}


def delete(api):
    return api.client.post("/accounts/delete/", {"password": PASSWORD})


def test_the_last_superuser_stays(account):
    root = account("root", **SUPERUSER)
    account("banned", is_active=False, **SUPERUSER)
    assert "only superuser" in delete(root).text
    root.client.post(f"/admin/accounts/player/{root.player.pk}/change/", {"username": "Root"})
    assert Player.objects.filter(username="Root", **SUPERUSER).exists()


def test_of_two_who_leave_at_once_one_stays(account):
    pair = [account(name, **SUPERUSER) for name in ("ann", "bob")]
    answers = together(*(lambda each=each: delete(each) for each in pair))
    assert sorted(answer.status_code for answer in answers) == [200, 302]
    assert Player.objects.filter(**SUPERUSER).count() == 1

import json
import re

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from games.models import Game, Standing
from tests.accounts.forms import signed_up
from tests.client import PASSWORD, Api, refusal, together
from tests.decks import EASY_WIN

pytestmark = pytest.mark.usefixtures("clock")


def sign_up(visitor, name, **fields):
    return visitor.client.post(
        "/accounts/signup/", {"username": name, "password1": PASSWORD, **fields}
    )


def log_in(visitor, name, password=PASSWORD, **meta):
    return visitor.client.post("/accounts/login/", {"login": name, "password": password}, **meta)


@pytest.fixture
def guest(api):
    return Api(api.player)


def test_a_guest_who_signs_up_keeps_their_games_ranked(guest):
    daily = guest.win_daily()
    guest.play(guest.ranked_game(), *EASY_WIN)
    assert sign_up(guest, " Ann ").status_code == 302
    assert guest.game(daily) == daily
    assert guest.board() == guest.board("scores") == guest.board("streaks") == [(1, "Ann")]
    assert not Player.objects.get().is_guest


def test_a_failed_sign_up_or_login_leaves_the_guest_as_they_were(guest, account):
    account("ann")
    game = guest.new_game()
    assert "do not match" in log_in(guest, "ann", "wrong").text
    assert "That name is taken" in sign_up(guest, "ANN").text
    assert "too short" in sign_up(guest, "bob", password1="x").text
    assert guest.game(game) == game
    assert Player.objects.get(pk=guest.player.pk).is_guest


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "=1+1", "-ann", "a", "x" * 25, "Guest-1", "BOT-hard", "a\u200bnn", "a@b"]
)
def test_a_name_is_plain(name):
    assert 'role="alert"' in sign_up(Api(), name).text
    with pytest.raises(CommandError):
        call_command("issue_token", "--create", "--", name)
    assert not Player.objects.exists()


def test_failed_logins_are_throttled_whatever_address_is_claimed(account):
    account("ann")
    for index in range(5):
        log_in(Api(), "ann", "wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{index}")
    assert "Too many failed login attempts" in log_in(Api(), "Ann").text


def test_the_admin_has_no_login_form_of_its_own(account):
    account("root", is_staff=True)
    response = Api().client.post("/admin/login/", {"username": "root", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")


def test_a_password_is_reset_by_mail(mailoutbox):
    signed_up("ann", email="Ann@Example.org")
    visitor = Api()
    visitor.client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    [mail] = mailoutbox
    form = visitor.client.get(re.search(r"http://\S+", mail.body)[0]).url
    visitor.client.post(form, {"password1": "a new phrase", "password2": "a new phrase"})
    assert log_in(Api(), "ann").status_code == 200
    assert log_in(Api(), "ann@example.org", "a new phrase").status_code == 302


def test_changing_a_password_logs_other_browsers_out(account):
    ann = account("ann")
    elsewhere = Api(ann.player)
    new = {"oldpassword": PASSWORD, "password1": "a new phrase", "password2": "a new phrase"}
    ann.client.post("/accounts/password/change/", new)
    assert (ann.get("games/").status_code, elsewhere.get("games/").status_code) == (200, 401)


def test_tokens_are_shown_once_and_can_be_revoked_by_their_owner_alone(account):
    ann, bob = account("ann"), account("bob")
    token = re.search(r'"new-token">(\w+)', ann.client.post("/accounts/").text)[1]
    page = ann.client.get("/accounts/").text
    revoke = {"revoke": re.search(r'name="revoke" value="(\w+)"', page)[1]}
    assert token not in page
    bob.client.post("/accounts/", revoke)
    assert Api(token=token).get("games/").status_code == 200
    ann.client.post("/accounts/", revoke)
    assert refusal(Api(token=token).get("games/")) == (401, "unauthorized")


def test_issue_token(capsys):
    with pytest.raises(CommandError, match="--create"):
        call_command("issue_token", "robot")
    for arguments in (["robot", "--create"], ["ROBOT"], ["robot", "--create"]):
        call_command("issue_token", *arguments)
        assert Api(token=capsys.readouterr().out.strip()).get("games/").status_code == 200
    assert Player.objects.count() == 1


def test_preferences_follow_the_account_and_stay_text(account):
    ann = account("ann")

    def send(body):
        return ann.client.post("/preferences/", body, "application/json").status_code

    assert [send({"sound": False}), send({"felt": "</script>"})] == [204, 204]
    assert [send("[]"), send("{"), send('{"a": NaN}'), send({"a": "x" * 3000})] == [400] * 4
    assert [send({"a": "\ud800"}), send({"a": "\x00"})] == [400] * 2
    kept = re.search(r'id="preferences"[^>]*>(.*?)</script>', Api(ann.player).client.get("/").text)
    assert json.loads(kept[1]) == {"sound": False, "felt": "</script>"}


def test_a_download_holds_the_account_and_every_log(account):
    ann = account("ann", email="ann@example.org")
    ann.play(ann.ranked_game(), *EASY_WIN)
    ann.play(ann.new_game(), "D")
    data = json.loads(b"".join(ann.client.get("/accounts/download/", HTTP_ACCEPT_ENCODING="gzip")))
    assert (data["account"]["name"], data["account"]["email"]) == ("ann", "ann@example.org")
    assert [[entry["move"] for entry in game["moves"]] for game in data["games"]] == [
        EASY_WIN,
        ["D"],
    ]
    assert ["deck" in game for game in data["games"]] == [True, False]


def test_deleting_an_account_needs_its_password_and_leaves_nothing(account):
    ann = account("ann")
    ann.win_daily()
    assert "not your password" in ann.client.post("/accounts/delete/", {"password": "x"}).text
    assert ann.client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302
    assert [model.objects.count() for model in (Player, Game, Standing)] == [0, 0, 0]


def test_a_guest_at_the_admin_is_asked_to_log_in(guest):
    assert guest.client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_sign_up_sent_twice_makes_one_account(api, as_guest):
    tabs = [Api(api.player if as_guest else None) for _ in range(2)]
    answers = together(
        *(lambda tab=tab: sign_up(tab, "ann", email="a@example.org") for tab in tabs)
    )
    assert {answer.status_code for answer in answers} <= {200, 302}
    assert Player.objects.filter(is_guest=False).count() == 1


def test_after_a_login_the_ranked_attempt_is_the_one_resumed(guest, account):
    ann = account("ann")
    guest.start_daily()
    ranked = ann.start_daily()
    log_in(guest, "ann")
    assert guest.start_daily()["id"] == ranked["id"]


def test_createsuperuser_sees_a_name_in_any_case(account):
    account("boss")
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="Boss", email="", interactive=False)

"""Names in any script: what is taken, what passes for another, and changing one."""

import unicodedata
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from accounts import naming, spelling
from accounts.models import Player
from games.models import NameReport, Ruling
from siteconfig.models import Settings
from tests.accounts.forms import can_log_in, signed_up
from tests.client import PASSWORD
from tests.events.organising import new_club

pytestmark = pytest.mark.django_db

# ruff: noqa: RUF001
NAMES = ["José", "さくら", "Anna Maria", "O'Brien", "翼", "محمد علي", "Ирина", "प्रिया"]
NAMES += ["ジョン・スミス"]


def refusal(name):
    page = Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})
    return None if page.status_code == 302 else " ".join(page.context["form"].errors["username"])


def rename(api, name):
    return api.client.post("/accounts/name/", {"name": name}, follow=True).text


@pytest.mark.parametrize("name", NAMES)
def test_a_name_works_wherever_one_is_used(name, account):
    signed_up(name)
    assert can_log_in(unicodedata.normalize("NFD", name.upper()))
    bob, path = account("bob"), quote(name)
    assert bob.get(f"players/{path}/").json()["name"] == name
    assert bob.get(f"players/{path}/games/").status_code == 200
    assert f'data-api="PUT following/{path}/"' in bob.client.get(f"/players/{path}/").text
    bob.client.put(f"/api/v1/following/{path}/")
    assert f"DELETE following/{path}/" in bob.client.get("/friends/").text


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Anna\u3000 Maria ", "Anna Maria"),
        ("O’Brien", "O'Brien"),
        ("Jose\u0301", "José"),
        ("ｻｸﾗ", "サクラ"),
        ("Ａｎｎ", "Ann"),
    ],
)
def test_a_name_is_stored_in_one_form(typed, stored):
    signed_up(typed)
    assert Player.objects.get().username == stored


@pytest.mark.parametrize(
    "name",
    [
        *["a", "x" * 25, "'ann", "=1+1", "a/b", "a@b.c", "<b>", "ann🙂", "𝐚𝐧𝐧", "\u0301a"],
        *["an\u200bn", "an\u200dn", "ann\ufe0f", "\u3164\u3164", "\u202eann", "an\u00adn"],
        *["e\u0301\u0301", "ze\u0300\u0301\u0302\u0303\u0304", "abcمحمد"],
    ],
)
def test_what_is_no_name_is_refused(name):
    assert refusal(name)
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("José", "JOSE\u0301"),
        ("Straße", "STRASSE"),
        ("paul", "раul"),
        ("BOB", "ВОВ"),
        ("Ian", "lan"),
        ("lan", "Ian"),
        ("Bill", "Bi11"),
        ("Alice", "ALlCE"),
        ("bob1", "BОB1"),
        ("Mia", "rnia"),
        ("tim", "tım"),
        ("tim", "ti\u0307m"),
        ("BOB", "B0B"),
        ("カイ", "力イ"),
        ("ユーキ", "ユ一キ"),
        ("میخواهم", "می\u200cخواهم"),
    ],
)
def test_no_name_passes_for_another(first, second):
    assert refusal(first) is None
    assert refusal(second) in (
        "That name is taken.",
        "That name looks too much like another player's.",
    )


@pytest.mark.parametrize(
    "pair", [("Jose", "José"), ("mail", "mall"), ("Ai", "Al"), ("はな", "ばな")]
)
def test_names_that_differ_to_the_eye_can_both_be_had(pair):
    assert list(map(refusal, pair)) == [None, None]


@given(st.text(max_size=30) | st.text(st.characters(categories=["L", "M", "Nd"]), max_size=6))
def test_a_tidied_name_is_valid_and_the_same_name(typed):
    try:
        spelling.validate(typed)
    except ValidationError:
        return
    name = spelling.tidy(typed)
    spelling.validate(name)
    assert (spelling.tidy(name), spelling.folded(name)) == (name, spelling.folded(typed))


def test_reserved_names_are_refused_in_any_disguise():
    Settings.objects.create(name="Card & Room", reserved_names="The Boss\r\n\r\n  Zoë ")
    reserved = ["admin", "ADMIN", "аdmin", "Ad.min", "admin_2", "ADMlN", "Moderator 7", "管理者"]
    reserved += ["Klondike Support", "card-room", "theboss", "ZOË", "A banned player", "Gast 3"]
    assert {name: refusal(name) for name in reserved} == dict.fromkeys(
        reserved, "That name is reserved."
    )
    assert [refusal(name) for name in ("Badminton", "Mod Squad", "2026")] == [None] * 3
    assert "bot-" in refusal("Вot-Coach")


def test_commands_can_make_a_reserved_name_but_not_a_look_alike():
    call_command("createsuperuser", "--no-input", username="admin", email="")
    call_command("issue_token", "Klondike Support", "--create")
    assert {each.username for each in Player.objects.all()} == {"admin", "Klondike Support"}
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("issue_token", "аdmin", "--create")


def test_an_old_name_leads_to_the_new_one_and_is_not_free(account):
    ann, bob = account("ann"), account("bob")
    club = new_club(bob, ann)["slug"]
    assert "Your name is changed." in rename(ann, "Анна")
    assert Client().get("/players/ANN/?page=2").url == f"/players/{quote('Анна')}/?page=2"
    assert bob.get("players/ann/").json()["name"] == "Анна"
    assert "Анна" in bob.get(f"clubs/{club}/members/").text
    assert can_log_in("ann")
    assert refusal("Ann") == "That name is taken."


def test_a_name_changes_once_in_thirty_days_and_may_change_back(account, clock):
    ann = account("ann")
    rename(ann, "bea")
    clock.shift(timedelta(days=29))
    assert "You can change it again after 10 July 2026." in rename(ann, "Ann")
    clock.shift(timedelta(days=1))
    rename(ann, "Ann")
    assert Player.objects.get().username == "Ann"


def test_only_the_last_ten_former_names_are_kept(account, clock):
    player = account("name-a").player
    for letter in "bcdefghjknp":
        naming.rename(player, f"name-{letter}")
        clock.shift(timedelta(days=30))
    assert [refusal("name-a"), refusal("name-b")] == [None, "That name is taken."]


def test_a_reported_name_can_be_taken_away(account):
    root = account("root", is_staff=True, is_superuser=True)
    rude, bob = account("ann"), account("bob")
    rename(rude, "Rude Word")
    for note in ("", "Twice"):
        assert bob.post("players/rude%20word/report/", {"note": note}).status_code == 204
    assert "Twice" in root.client.get("/admin/games/namereport/").text
    action = {"action": "rename", "_selected_action": NameReport.objects.get().pk}
    root.client.post("/admin/games/namereport/", action | {"reason": "Abuse"})

    assert bob.get("players/ann/").json()["name"].startswith("Player ")
    assert (Ruling.objects.get().player_name, NameReport.objects.count()) == ("Rude Word", 0)
    assert "The operators have changed your name" in rude.get("notifications/").text
    for again in ("rude word", "Rudе Word"):
        assert "The operators have taken that name away." in rename(rude, again)
    assert "Your name is changed." in rename(rude, "Polite")


def test_a_guests_nickname_cannot_pass_for_a_rivals_name(account, api):
    code = account("paul").post("races/").json()["code"]
    assert api.post(f"races/{code}/join/", {"name": "pаul"}).status_code == 400

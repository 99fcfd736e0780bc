"""Who gets which language."""

import re

import pytest
from django.test import Client
from django.utils import translation

from games.common.formats import points
from games.events.templatetags.events import event_points
from tests.accounts.forms import ask_for_reset, signed_up
from tests.client import PASSWORD

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_is_enough]

GERMAN = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.5"}


def language_of(client, asked="de"):
    headers = {"Accept": "text/html", "Accept-Language": asked}
    return re.search(r'<html lang="(.*?)"', client.get("/rules/", headers=headers).text)[1]


@pytest.mark.parametrize(
    ("asked", "given"),
    [("", "en"), ("*", "en"), ("pt,fr;q=0.5", "fr"), ("ja-JP", "ja"), ("ru", "en")],
)
def test_the_browsers_language_is_the_default(client, asked, given):
    assert language_of(client, asked) == given


def test_the_setting_overrides_it_on_every_device():
    laptop, phone = signed_up("ann"), Client()
    phone.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert laptop.post("/language/?next=/daily/", {"language": "ja"}).url == "/daily/"
    assert (language_of(laptop), language_of(phone)) == ("ja", "ja")
    assert phone.get("/api/v1/games/nothing/")["Content-Language"] == "ja"
    assert phone.post("/language/?next=//elsewhere.example", {"language": ""}).url == "/"
    assert (language_of(laptop), language_of(phone)) == ("de", "de")


@pytest.mark.parametrize(("chosen", "shown"), [("fr", "fr"), ("", "de")])
def test_a_language_chosen_just_before_logging_in_becomes_the_accounts(client, chosen, shown):
    laptop = signed_up("ann")
    laptop.post("/language/", {"language": "ja"})
    client.post("/language/", {"language": chosen})
    client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert (language_of(client), language_of(laptop)) == (shown, shown)
    laptop.post("/language/", {"language": "es"})
    assert language_of(client) == "es"


@pytest.mark.parametrize("language", ["de", "es", "fr", "ja"])
def test_a_password_like_the_name_is_refused_with_no_english(client, language):
    fields = {"username": "annabelle-lee", "password1": "annabelle-lee1"}
    page = client.post("/accounts/signup/", fields, headers={"Accept-Language": language})
    (error,) = page.context["form"].errors["password1"]
    assert not re.search(r"\b(name|password|email)\b", error)


def test_a_visitor_can_choose_and_nonsense_changes_nothing(client):
    for language in ("es", "xx"):
        client.post("/language/", {"language": language})
        assert language_of(client) == "es"


def test_a_program_gets_english_unless_it_asks(api):
    api.client.post("/preferences/", {"language": "de"}, "application/json")
    plain, asked = (
        api.client.get("/api/v1/games/nothing/", headers=each).json() for each in ({}, GERMAN)
    )
    assert plain["message"] == "There is no such game, or it is not yours to see."
    assert asked["code"] == "not_found"
    assert "Spiel" in asked["message"]


def test_only_the_language_in_use_is_sent(client):
    assert "jsi18n" not in client.get("/").text
    [address] = re.findall(r'src="(/jsi18n/.*?)"', client.get("/", headers=GERMAN).text)
    catalog = client.get(address, headers={"Accept-Language": "fr"})
    assert ("Talon" in catalog.text, "pioche" in catalog.text) == (True, False)
    assert "immutable" in catalog["Cache-Control"]


def test_dates_and_numbers_are_the_languages(client, clock):
    assert "Mittwoch, 10. Juni 2026" in client.get("/daily/", headers=GERMAN).text
    with translation.override("de"):
        assert (points(-1234, "vegas"), event_points(200 / 3)) == ("−1.234\xa0$", "66,67")


def test_mail_is_in_the_language_of_whoever_asks(mailoutbox):
    signed_up("さくら", email="sakura@example.org")
    ask_for_reset("sakura@example.org", headers={"Accept-Language": "ja"})
    assert "パスワード" in mailoutbox[0].subject
    assert "さくら" in mailoutbox[0].body


def test_the_admin_is_in_english(admin_client):
    assert "Recent actions" in admin_client.get("/admin/", headers=GERMAN).text


def test_a_name_inside_a_translated_sentence_is_escaped_once(client, api):
    code = api.post("races/", {"name": "<b>A&B"}).json()["code"]
    assert "Join &lt;b&gt;A&amp;B on one deal" in client.get(f"/race/{code}/").text


def test_a_language_chosen_before_sign_up_goes_with_the_account(client):
    client.post("/language/", {"language": "fr"})
    client.post("/accounts/signup/", {"username": "ann", "password1": PASSWORD})
    (phone := Client()).post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert language_of(phone) == "fr"


def test_a_guests_made_up_name_is_in_each_readers_language(api, new_api):
    def post(guest, path):
        return guest.client.post(f"/api/v1/{path}", {}, "application/json", headers=GERMAN).json()

    code = post(api, "races/")["code"]
    views = post(new_api(), f"races/{code}/join/"), api.get(f"races/{code}/").json()
    names = [[each["name"] for each in view["players"]] for view in views]
    assert names == [["Gast 1", "Gast 2"], ["Guest 1", "Guest 2"]]

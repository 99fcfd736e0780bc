"""No translation ships yet, so every browser gets English, whatever it asks for."""

import pytest

pytestmark = pytest.mark.django_db

GERMAN = {"Accept-Language": "de-DE,de;q=0.9"}


@pytest.mark.parametrize(
    ("path", "english"),
    [
        ("/rules/", "The rules of Klondike"),
        ("/accounts/signup/", "Email (optional)"),  # allauth's text
        ("/api/v1/guests/", "not allowed"),  # REST framework's
        ("/manifest.json", "Solitaire, with a daily challenge and live races"),
    ],
)
def test_a_german_browser_gets_english(client, path, english):
    response = client.get(path, headers=GERMAN)
    assert english in response.text
    assert response["Content-Language"] == "en"


def test_a_german_browser_gets_english_dates_and_no_catalog(client, clock):
    page = client.get("/daily/", headers=GERMAN).text
    assert '<html lang="en"' in page
    assert "Wednesday 10 June 2026" in page
    assert "jsi18n" not in page


def test_a_german_browser_gets_the_admin_in_english(admin_client):
    assert "Recent actions" in admin_client.get("/admin/", headers=GERMAN).text


def test_a_name_inside_a_translated_sentence_is_escaped_once(client, api):
    code = api.post("races/", {"name": "<b>A&B"}).json()["code"]
    assert "Join &lt;b&gt;A&amp;B on one deal" in client.get(f"/race/{code}/").text

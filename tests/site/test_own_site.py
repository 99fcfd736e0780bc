"""What an operator sets in the admin."""

import re
from importlib.metadata import version
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from siteconfig import current
from siteconfig.models import Page, Settings
from tests.server import Server

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def save(admin_client):
    address = admin_client.get("/admin/siteconfig/settings/").url
    return lambda **fields: admin_client.post(
        address, {"name": "Klondike", "sign_up": "open"} | fields, follow=True
    )


def picture(size, kind):
    Image.new("RGB", size, "red").save(data := BytesIO(), kind)
    return data.getvalue()


def upload(data, name="logo.png"):
    return SimpleUploadedFile(name, data)


def test_the_name_is_on_pages_errors_and_the_manifest_as_text(save, client):
    save(name='A&B "Cards"')
    for path in ("/", "/rules/", "/nowhere/", "/embed/scores/"):
        title = re.search("<title>(.*)</title>", client.get(path).text)[1]
        assert "A&amp;B &quot;Cards&quot;" in title
    assert client.get("/manifest.json").json()["name"] == 'A&B "Cards"'


def test_the_admin_the_api_reference_and_downloads_have_the_name_too(save, admin_client):
    save(name="Café cards")
    for path in ("/admin/", "/admin/accounts/player/", "/api/docs/"):
        page = admin_client.get(path).text
        assert ("Café cards" in page, "Klondike" in page) == (True, False), path
    schema = admin_client.get("/api/schema/")
    assert schema.json()["info"]["title"] == "Café cards"
    for file in (schema, admin_client.get("/accounts/download/")):
        assert "caf%C3%A9-cards" in file["Content-Disposition"]


def test_a_logo_of_any_shape_becomes_the_icons_until_it_is_removed(save, client):
    save(new_logo=upload(picture((900, 300), "JPEG"), "LOGO.JPG"))
    save(name="Kept")
    icons = client.get("/manifest.json").json()["icons"]
    for icon in icons:
        served = Image.open(BytesIO(client.get(icon["src"]).content))
        assert icon["sizes"] == f"{served.width}x{served.height}"
        assert served.getpixel((0, 0))[3] == 0
    assert client.get(
        re.search(r'class="brand own-logo".*?src="(.*?)"', client.get("/").text)[1]
    ).content
    assert (len(icons), "/logo/" in client.get("/").text) == (2, True)
    save(remove_logo="on")
    assert "/logo/" not in client.get("/").text


@pytest.mark.parametrize(
    "data",
    [b"<svg onload='alert(1)'/>", picture((5000, 5000), "PNG"), picture((900, 900), "JPEG")[:900]],
    ids=["svg", "huge", "cut short"],
)
def test_a_bad_logo_is_refused(save, data):
    assert "new_logo" in save(new_logo=upload(data)).context["adminform"].form.errors


def test_an_announcement_shows_until_it_is_closed_or_changed(save, client):
    save(announcement="[Finals](/events/) at 8 <script>[x](javascript:alert(1))")
    page = client.get("/").text
    assert '<a href="/events/">Finals</a> at 8 &lt;script&gt;[x](javascript:alert(1))' in page
    client.cookies["klondike_read"] = re.search(r'id="announcement" data-id="(\w+)"', page)[1]
    assert "Finals" not in client.get("/").text
    save(announcement="Finals at 9")
    assert "Finals at 9" in client.get("/").text


def test_pages_are_linked_once_written_and_follow_the_readers_language(client):
    assert client.get("/terms/").status_code == 404
    assert "/terms/" not in client.get("/accounts/signup/").text
    Page.objects.create(kind="terms", language="fr", text="## Soyez <b>gentils</b>")
    Page.objects.create(kind="terms", language="de", text="Sei nett")
    assert "By signing up, you accept" in client.get("/accounts/signup/").text
    assert 'lang="fr"><h2>Soyez &lt;b&gt;gentils' in client.get("/terms/").text
    assert "Sei nett" in client.get("/terms/", headers={"Accept-Language": "de"}).text


def test_verification_needs_a_mail_server(save, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert "Set KLONDIKE_SMTP_URL first" in save(verifies_email="on").text


def test_a_change_in_another_process_shows_once_the_copy_is_old(save, monkeypatch):
    save(name="Before")
    monkeypatch.setattr(current, "SECONDS_KEPT", 3600)
    Settings.objects.update(name="After")
    assert current.site().name == "Before"
    monkeypatch.setattr(current, "SECONDS_KEPT", 0)
    assert current.site().name == "After"


@pytest.mark.slow
def test_the_version_is_klondikes(tmp_path):
    assert Server(tmp_path).run("--version").stdout == f"{version('klondike')}\n"

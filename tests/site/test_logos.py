"""Logos as operators have them, and forms that are too large."""

import random
import re
import struct
import zlib
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from siteconfig.models import Settings
from tests.server import NO_SOLVER, PASSWORD, Server, Visitor
from tests.site.test_limits import MEGABYTE, raw
from tests.site.test_own_site import picture, save, upload  # noqa: F401

FORM = "/admin/siteconfig/settings/1/change/"
# ruff: noqa: F811


def saved_as(image, kind, **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()


def noise(kind, size=(1200, 900)):
    """Over 1 MB as a PNG or a JPEG."""
    pixels = random.Random(1).randbytes(3 * size[0] * size[1])
    return saved_as(Image.frombytes("RGB", size, pixels), kind, quality=100)


def png_claiming(width, height):
    """Only its header says so, which spares the test the memory."""
    png = picture((1, 1), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def stored_pixel(x=256, y=256):
    return Image.open(BytesIO(Settings.objects.get().logo)).getpixel((x, y))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("mode", "kind"), [("I;16", "PNG"), ("I;16", "TIFF"), ("I;16B", "TIFF")])
def test_a_16_bit_grey_logo_keeps_its_greys(save, mode, kind):
    save(new_logo=upload(saved_as(Image.new(mode, (8, 8), 0x4040), kind)))
    assert stored_pixel() == (64, 64, 64, 255)


@pytest.mark.django_db(transaction=True)
def test_a_16_bit_grey_logo_keeps_its_transparency(save):
    image = Image.new("I;16", (512, 512), 0x4040)
    image.paste(Image.new("I;16", (100, 512), 0x4041))
    save(new_logo=upload(saved_as(image, "PNG", transparency=0x4041)))
    assert (stored_pixel(), stored_pixel(x=9)[3]) == ((64, 64, 64, 255), 0)


@pytest.mark.django_db(transaction=True)
def test_a_phone_photo_of_24_megapixels_is_turned_upright(save):
    photo = Image.new("L", (6000, 4000), 128)
    (exif := photo.getexif())[0x0112] = 6  # the phone was held upright
    save(new_logo=upload(saved_as(photo, "JPEG", exif=exif), "IMG_0001.jfif"))
    assert (stored_pixel(y=9), stored_pixel(x=9)[3]) == ((128, 128, 128, 255), 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("data", "says"),
    [
        (png_claiming(20_000, 20_000), "too large"),
        (png_claiming(5_000, 5_000), "too large"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "Save it as a PNG, JPEG or WebP"),
        (b"<svg/>", "Save it as a PNG, JPEG or WebP"),
        (picture((900, 900), "JPEG")[:900], "damaged"),
    ],
    ids=["400 megapixels", "25 megapixels", "heic", "svg", "cut short"],
)
def test_a_refused_logo_gets_a_true_message_and_keeps_the_form(save, data, says):
    page = save(new_logo=upload(data), name="Typed")
    assert says in page.context["adminform"].form.errors["new_logo"][0]
    assert 'value="Typed"' in page.text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_the_server_decodes_no_upload_itself(save, monkeypatch, settings, kind):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0  # as for a large one, of which the worker gets a path
    data = picture((64, 64), kind)
    with monkeypatch.context() as patch:
        patch.delattr(Image, "open")
        save(new_logo=upload(data))
    assert stored_pixel()[0] > 250


def log_in(visitor, name):
    assert visitor.submit("/accounts/login/", login=name, password=PASSWORD).is_redirect


def send_logo(browser, data, **headers):
    """Opens the form, and sends it."""
    browser.get("/admin/siteconfig/settings/", follow_redirects=True)
    fields = {"name": "Typed", "sign_up": "open"}
    headers["X-CSRFToken"] = browser.cookies["klondike_csrf"]
    return browser.post(FORM, data=fields, files={"new_logo": ("a.png", data)}, headers=headers)


@pytest.mark.slow
def test_only_the_operator_may_send_a_large_logo(tmp_path):
    with Server(tmp_path, **NO_SOLVER).running() as server, closing(Visitor(server)) as browser:
        server.shell(
            f"Player.objects.create_superuser('root', password={PASSWORD!r});"
            f"Player.objects.create_user('staff', password={PASSWORD!r}, is_staff=True)"
        )
        log_in(browser, "root")
        refused = send_logo(browser, bytes(3 * MEGABYTE))
        assert ('value="Typed"' in refused.text, "Save it as" in refused.text) == (True, True)
        for kind in ("PNG", "JPEG"):
            assert len(data := noise(kind)) > MEGABYTE
            assert send_logo(browser, data).is_redirect
        assert browser.get(re.search(r'/logo/[^"]+', browser.get("/").text)[0]).is_success

        def status(path, size, cookies):
            head = f"POST {path} HTTP/1.1\r\nContent-Length: {size}\r\nCookie: {cookies}"
            with raw(server, head) as caller:
                return caller.recv(12)[-3:]

        permit = f"klondike_upload={browser.cookies['klondike_upload']}"
        assert status(FORM, 32 * MEGABYTE + 1, permit) == b"413"
        assert status("/accounts/login/", MEGABYTE + 1, permit) == b"413"
        assert status(FORM, MEGABYTE + 1, f"{permit}x") == b"413"
        with closing(Visitor(server)) as other:
            log_in(other, "staff")
            assert send_logo(other, data).status_code == 413


def test_any_other_form_that_is_too_large_gets_a_page_in_its_language(server):
    with closing(Visitor(server)) as browser:
        browser.headers["Accept-Language"] = "de"
        page = browser.submit("/accounts/signup/", username="x" * MEGABYTE)
    assert (page.status_code, page.headers["Content-Type"]) == (413, "text/html; charset=utf-8")
    assert 'lang="de"' in page.text
    assert page.text.rstrip().endswith("</html>")

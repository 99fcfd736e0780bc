"""An operator uploads a logo of 4096 × 4096 pixels in each format, while others play.

It exits with 1 if they notice, or if the server's memory stays higher."""

import asyncio
import random
import sys
from collections import Counter
from io import BytesIO

import httpx
from PIL import Image

from benchmarks.abuse.harness import new_server, report, watched
from benchmarks.abuse.watching import Answers
from tests.server import PASSWORD, Visitor

SIDE = 4096
FORM = "/admin/siteconfig/settings/1/change/"


def pictures() -> dict[str, bytes]:
    """A smooth one in each format, and one with enough noise to come near the limit of 30 MB."""
    smooth = Image.radial_gradient("L").resize((SIDE, SIDE))
    noisy = smooth.convert("RGB")
    noisy.paste(Image.frombytes("RGB", (SIDE, 2200), random.randbytes(3 * SIDE * 2200)))
    made = {}
    for name, image, kind in [
        ("PNG", smooth.convert("RGBA"), "PNG"),
        ("16-bit PNG", smooth.convert("I;16"), "PNG"),
        ("JPEG", smooth.convert("RGB"), "JPEG"),
        ("WebP", smooth.convert("RGB"), "WEBP"),
        ("noisy PNG", noisy, "PNG"),
    ]:
        image.save(data := BytesIO(), kind, compress_level=1, method=0)
        made[f"{name} of {data.tell() / 1e6:.1f} MB"] = data.getvalue()
    return made


def upload(browser: httpx.Client, picture: bytes) -> Answers:
    """And then fetches the icons that are made from it."""
    from siteconfig.logos import SIZES
    from siteconfig.models import Settings

    form = {"data": {"name": "Klondike", "sign_up": "open"}, "files": {"new_logo": picture}}
    headers = {"X-CSRFToken": browser.cookies["klondike_csrf"]}
    answers = [browser.post(FORM, headers=headers, **form)]  # type: ignore[arg-type]
    digest = Settings.objects.get().logo_digest
    answers += [browser.get(f"/logo/{digest}-{size}.png") for size in SIZES]
    return Counter(answer.status_code for answer in answers)


def main() -> str | None:
    made = pictures()
    with new_server() as server, watched(server) as watcher:
        from accounts.models import Player

        Player.objects.create_superuser("root", password=PASSWORD)
        browser = Visitor(server)
        browser.submit("/accounts/login/", login="root", password=PASSWORD)
        browser.get("/admin/siteconfig/settings/", follow_redirects=True)
        print(watcher.watch("undisturbed", asyncio.sleep(2, Counter())))
        return report(
            watcher.watch(name, asyncio.to_thread(upload, browser, picture), rest=1)
            for name, picture in made.items()
        )


if __name__ == "__main__":
    sys.exit(main())

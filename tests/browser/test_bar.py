"""The five places on the narrowest phone, with everything that competes for their room."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import phone
from tests.languages.shipped import LANGUAGES
from tests.server import NO_SOLVER, PASSWORD, Server

pytestmark = pytest.mark.slow

NAME = "W" * 30
PATHS = ["/", "/daily/", "/improve/", "/together/", "/me/"]
# The controls that are cut off, too small to tap, or under something else.
UNREACHABLE = """controls => controls.filter((each) => {
  const box = each.getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  const isCut = box.left < 0 || box.right > document.documentElement.clientWidth + 0.5;
  return isCut || Math.min(box.width, box.height) < 24 || !each.contains(top);
}).map((each) => each.outerHTML)"""


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """A site with a logo and a long name, and a player with a long name and much to read."""
    with Server(tmp_path_factory.mktemp("crowded"), **NO_SOLVER).running() as running:
        running.shell(
            f"""
from siteconfig import logos
logo = logos.squared(open("static/img/icon-192.png", "rb"), 192)
Settings.objects.create(name="The Wednesday Night Card Room", logo=logo, logo_digest="abc")
Page.objects.create(kind="terms", text="Be kind.")
player = Player.objects.create_user({NAME!r}, password={PASSWORD!r})
player.preferences = {{"welcomed": True}}
player.save()
Notification.objects.bulk_create(Notification(player=player, kind="renamed") for _ in range(12))
"""
        )
        running.stop()  # or it would keep the old settings for a few seconds
        yield running.start()


def logged_in(new_table, site, **options):
    page = new_table(phone(320, 568), at=site, **options).page
    page.goto("/accounts/login/?next=/me/")
    page.fill("[name=login]", NAME)
    page.fill("[name=password]", PASSWORD)
    page.click("main .primary")
    expect(page.locator(".bar .unread b")).to_have_text("12")
    return page


def unreachable(page, selector):
    return page.locator(selector).evaluate_all(UNREACHABLE)


@pytest.mark.parametrize("language", ["en", *LANGUAGES])
def test_the_places_fit_with_a_logo_in_large_text_and_in_the_sheet(new_table, crowded, language):
    page = logged_in(new_table, crowded, locale=language)
    expect(page.locator(".places a")).to_have_count(len(PATHS))
    for size, tallest in (("100%", 42), ("200%", 66)):
        page.evaluate("size => document.documentElement.style.fontSize = size", size)
        assert unreachable(page, ".brand, .places a, #more summary") == []
        assert page.locator(".bar").bounding_box()["height"] <= tallest
        page.tap("#more summary")
        assert unreachable(page, "#more a") == []
        page.tap("#more summary")

    page.goto("/")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator("#board").bounding_box()["width"] <= 320

    page.context.add_cookies([{"name": "klondike_view", "value": "sheet", "url": crowded.url}])
    page.goto("/me/")
    expect(page.locator(".sheet-tabs a")).to_have_count(len(PATHS))
    assert unreachable(page, ".sheet-tabs a") == []


def test_a_first_visitor_taps_through_the_places(new_table, crowded):
    page = new_table(phone(320, 568), at=crowded).page
    page.goto("/rules/")
    for index, path in reversed(list(enumerate(PATHS))):
        page.locator(".places a").nth(index).tap()
        expect(page).to_have_url(crowded.url + path)
        expect(page.locator(".places [aria-current]")).to_have_attribute("href", path)


def test_the_bar_leaves_a_table_on_its_side_its_height(new_table, crowded):
    page = logged_in(new_table, crowded, locale="de")
    page.set_viewport_size({"width": 568, "height": 320})
    page.goto("/")
    assert page.locator(".bar").bounding_box()["height"] == 30
    assert unreachable(page, ".brand, .places a, #more summary") == []

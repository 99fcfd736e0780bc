"""Card backs, tables and faces, and earning them."""

import pytest
from playwright.sync_api import expect

from games.progress.rules.looks import Look
from tests.browser.pixels import Screen, contrast, luminance
from tests.browser.table import MOTION, phone
from tests.decks import EASY, EASY_WIN, OPENING

pytestmark = pytest.mark.slow

FELTS = ["green", "blue", "wine", "slate", *(look.key for look in Look if look.kind == "felt")]
PICTURES = """async swatch => {
  const urls = [...getComputedStyle(swatch).backgroundImage.matchAll(/url\\("(.*?[^\\\\])"\\)/g)]
    .map(([, url]) => url.replaceAll("\\\\", ""));
  await Promise.all(urls.map(src => Object.assign(new Image(), {src}).decode()));
  return urls.filter(url => !url.includes("Locked")).join();
}"""


def open_settings(table):
    with table.page.expect_response("**/trophies/"):
        table.tool("settings").click()


def test_each_look_to_earn_has_a_swatch_with_a_picture_of_its_own(table):
    table.start(OPENING)
    swatches = table.page.locator("[data-to-earn]").all()
    named = {(each.get_attribute("name"), each.get_attribute("value")) for each in swatches}
    assert named == {(look.kind, look.key) for look in Look}
    usual = {
        table.page.get_by_label(name).evaluate(PICTURES) for name in ("Blue felt", "Red backs")
    }
    assert len({each.evaluate(PICTURES) for each in swatches} - usual) == len(Look)


def test_a_look_says_how_it_is_earned_and_can_be_chosen_once_it_is(table):
    page, root = table.start(EASY, *EASY_WIN[:-2]).page, table.page.locator("html")
    waves = page.get_by_label("Waves backs")
    open_settings(table)
    page.get_by_label("Plum backs").check()
    page.keyboard.press("ArrowRight")
    expect(waves).to_be_focused()
    expect(page.get_by_text("Comes with the trophy “First win”.")).to_be_visible()
    expect(page.get_by_label("Plum backs")).to_be_checked()
    expect(root).to_have_attribute("data-back", "plum")

    page.keyboard.press("Escape")
    expect(table.card("AH").locator(".front")).to_be_visible()
    table.play(EASY_WIN[-2])
    table.button("New game").click()
    open_settings(table)
    waves.check()
    expect(root).to_have_attribute("data-back", "waves")

    page.wait_for_function("() => localStorage['klondike.unsent-preferences'] === '{}'")
    page.goto("/offline/")  # which asks the server nothing
    table.tool("settings").click()
    page.get_by_label("Red backs").check()
    waves.check()
    page.get_by_label("Oak table").click(force=True)
    expect(page.get_by_text("Comes with a trophy.")).to_be_visible()
    expect(root).to_have_attribute("data-felt", "green")


def test_a_look_whose_trophy_is_gone_lasts_until_settings_can_say_why(table):
    page = table.start(OPENING).prefer(felt="oak", earnedLooks=["felt:oak"]).page
    table.intercept("**/trophies/", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        table.tool("settings").click()
    expect(page.get_by_label("Oak table")).to_be_checked()
    table.forgive("ERR_FAILED")

    page.keyboard.press("Escape")
    open_settings(table)
    expect(page.get_by_text("Your earlier choice needs the trophy “Tough nut”.")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-felt", "green")
    expect(page.get_by_label("Oak table")).to_be_disabled()


@pytest.mark.parametrize(
    "device", [phone(960, 540), phone(), phone(844, 390)], ids=["wide", "tall", "low"]
)
def test_the_figures_can_be_read_on_every_table(new_table, device):
    table = new_table(device).start(OPENING)
    figures = table.page.locator(".stats")
    figures.evaluate("figures => figures.style.opacity = 0")
    for felt in FELTS:
        shades = Screen(table.prefer(felt=felt)).shades(**figures.bounding_box())
        brightest = shades[len(shades) * 99 // 100]  # but for a star or a stud
        assert contrast(brightest, luminance((230, 230, 230))) >= 4.5, felt


def test_the_bold_faces_are_chosen_in_settings_and_leap_in_the_cascade(new_table):
    table = new_table(phone(), **MOTION).start(EASY, *EASY_WIN[:-2])
    open_settings(table)
    table.page.get_by_label("Bold").check()
    table.page.keyboard.press("Escape")
    expect(table.card("AH").locator(".front")).to_be_visible()
    table.play(EASY_WIN[-2])
    dark_share = table.page.wait_for_function(
        """() => {
          const canvas = document.querySelector("canvas.cascade");
          if (!canvas) return false;
          const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          const greens = data.filter((_, i) => i % 4 === 1 && data[i + 2] === 255);
          return greens.length > 0 && greens.filter(green => green < 128).length / greens.length;
        }"""
    )
    assert dark_share.json_value() > 0.45

"""Forced colours and forced dark mode, judged by the pixels on the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.pixels import Screen, contrast
from tests.browser.table import phone
from tests.decks import EASY, EASY_WIN, OPENING

pytestmark = pytest.mark.slow

SCHEMES = ("light", "dark")
RANK, SUIT = (5, 5, 28, 20), (66, 7, 28, 18)  # what shows of a covered card


@pytest.fixture
def table(new_table):
    return new_table(phone(390, 600), device_scale_factor=2)


def test_forced_dark_mode_hides_no_suit(table):
    table.start(OPENING, "7H>3")
    session = table.page.context.new_cdp_session(table.page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for scheme in SCHEMES:  # with a light one, the page is not allowed to opt out
        table.page.emulate_media(color_scheme=scheme)
        for faces in ("classic", "bold"):
            screen = Screen(table.prefer(faces=faces))
            for card in ("8S", "8C", "7H", "9D"):
                for part in (RANK, SUIT):
                    shades = screen.part(table.box(card), *part)
                    assert contrast(*shades) >= 4.5, (scheme, faces, card)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_forced_colours_keep_suits_apart_and_give_everything_an_edge(table, scheme):
    table.page.emulate_media(forced_colors="active", color_scheme=scheme)
    table.start(OPENING, "7H>3")
    screen = Screen(table)
    red, black = (screen.part(table.box(card), *SUIT) for card in ("7H", "8S"))
    assert contrast(*red) >= 4.5
    assert contrast(red[0], black[0]) >= 3
    for box in (table.box("9D"), table.slot("stock"), table.slot("S")):
        assert contrast(*screen.beside(box, -3, 3)) >= 3
    assert contrast(*screen.part(table.box("7H"), 45, -5, 10, 8)) >= 3  # from the card under it

    def is_ringed(box):
        return contrast(*Screen(table).beside(box, 2, 10)) >= 3

    seven, ace = table.box("7H"), table.box("AH")
    assert not any(map(is_ringed, (seven, ace, table.box("8C"))))
    table.lift("7H", (table.point("8C")[0], seven["y"] - 15))
    expect(table.card("8C")).to_contain_class("target")
    assert is_ringed(table.box("8C"))
    table.page.mouse.up()
    table.settle()
    for mark in ("hinted", "hinted-place", "chosen", "open-place"):
        table.card("AH").evaluate("(card, mark) => card.classList.add(mark)", mark)
        assert is_ringed(ace), mark
        table.card("AH").evaluate("(card, mark) => card.classList.remove(mark)", mark)
    table.page.keyboard.press("ArrowRight")
    assert is_ringed(table.page.locator("#board .cursor").bounding_box())


def test_forced_colours_show_what_is_chosen_on_other_pages(table):
    table.page.emulate_media(forced_colors="active")
    table.page.goto("/leaderboards/scores/")
    segments = table.page.locator(".segments").first
    screen = Screen(table)
    chosen, other = (
        screen.shades(**segments.locator(f"> {which}").first.bounding_box())
        for which in ("[aria-current]", ":not([aria-current])")
    )
    assert contrast(chosen[len(chosen) // 2], other[len(other) // 2]) >= 3
    assert contrast(*chosen) >= 4.5


def test_a_game_is_won_with_forced_colours(table):
    table.page.emulate_media(forced_colors="active", color_scheme="dark")
    table.start(EASY)
    for move in EASY_WIN[:-1]:
        table.play(move)
        table.settle()
    title = table.page.get_by_role("heading", name="You won!")
    expect(title).to_be_visible()
    assert contrast(*Screen(table).shades(**title.bounding_box())) >= 7

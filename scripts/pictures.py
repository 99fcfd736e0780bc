"""Redraws the app icons, the link preview and the README's pictures: python -m scripts.pictures"""

import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from games.engine import Rules, format_deck, numbered
from games.solver.blind import blind_game
from tests.browser.chromium import FLAGS, find_chromium
from tests.browser.table import Table, phone
from tests.reference import GAMES, accepted_moves
from tests.server import ROOT, Server

WINDOW = ViewportSize(width=1200, height=720)


def draw_icons(browser: Browser) -> None:
    icon = (ROOT / "static/img/icon.svg").read_text()
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.set_content(f'<body style="margin: 8%; background: #1a6b49; overflow: hidden">{icon}')
        page.screenshot(path=ROOT / f"static/img/icon-{size}.png")


def mid_game(browser: Browser, url: str, device: dict[str, Any]) -> Any:
    table = Table(browser.new_context(base_url=url, **device).new_page())
    table.visit().prefer(oneGestureRecycle=False, welcomedToSheet=True)
    table.deal(GAMES[1]["deck"], draw=3)
    for move in accepted_moves(GAMES[1])[:72]:
        table.play(move)
    table.page.wait_for_timeout(1000)
    return table.page


def draw_tables(browser: Browser, url: str) -> None:
    page = mid_game(browser, url, {"viewport": WINDOW})
    page.screenshot(path=ROOT / "docs/pictures/table.png")
    top = {"x": 180, "y": 46, "width": 840, "height": 440}
    page.screenshot(path=ROOT / "static/img/preview.png", clip=top)
    page.keyboard.press("s")
    page.screenshot(path=ROOT / "docs/pictures/sheet.png")
    page = mid_game(browser, url, phone(390, 720))
    page.context.add_cookies([{"name": "klondike_language", "value": "ja", "url": url}])
    page.reload()  # it needs a Japanese font, such as Debian's fonts-noto-cjk
    page.wait_for_timeout(2000)
    page.screenshot(path=ROOT / "docs/pictures/phone.png")


def draw_coach(browser: Browser, url: str) -> None:
    table = Table(browser.new_context(base_url=url, viewport=WINDOW).new_page())
    deck = numbered(514)  # on which the blind player picks the wrong twin
    game = table.start(format_deck(deck), draw=3).server_game()
    table.send(game, *map(str, blind_game(deck, Rules(3), seed=1)), "R")
    table.page.goto(f"/replays/{game['id']}/#review")
    table.page.wait_for_selector("#lesson", timeout=120_000)
    table.page.wait_for_timeout(1000)
    table.page.screenshot(path=ROOT / "docs/pictures/coach.png")


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        chromium = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        draw_icons(chromium)
        server = Server(Path(folder)).start()
        try:
            draw_tables(chromium, server.url)
            draw_coach(chromium, server.url)
        finally:
            server.stop()

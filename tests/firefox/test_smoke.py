"""The table in Firefox. CI uses version 115, which is the oldest that we support."""

import json

import pytest

from tests.backends import wait_until
from tests.decks import OPENING
from tests.firefox.driver import running_firefox

pytestmark = pytest.mark.full

# A canvas turns any way of writing a colour into four bytes.
ALPHA_OF_THE_DIALOG = """(() => {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = getComputedStyle(document.querySelector("dialog[open]")).backgroundColor;
  pen.fillRect(0, 0, 1, 1);
  return pen.getImageData(0, 0, 1, 1).data[3];
})()"""


def test_a_visitor_deals_moves_and_reads_a_dialog(server, tmp_path):
    with running_firefox(tmp_path) as firefox:
        firefox.visit(server.url)
        firefox.box("#help-dialog")
        assert firefox.evaluate(ALPHA_OF_THE_DIALOG) == 255
        firefox.click("#help-dialog .primary")
        firefox.wait_for("document.querySelectorAll('.card[data-card]').length === 7")

        firefox.click("#new")
        firefox.click("#new-more summary")
        firefox.click("#new-dialog [value=deck]")
        firefox.evaluate(f"document.querySelector('[name=deck]').value = {json.dumps(OPENING)}")
        firefox.click("#new-dialog .primary")
        columns = "[...document.querySelectorAll('.card[data-card]')].map(c => c.dataset.card)"
        dealt = {"AH", "7H", "8S", "8C", "6S", "JD", "9D"}
        wait_until(lambda: set(firefox.evaluate(columns)) == dealt)

        firefox.click("[data-card='AH']")
        firefox.drag("[data-card='7H']", onto="[data-card='8C']")
        firefox.click("[data-slot='stock']")
        games = "fetch('/api/v1/games/').then(r => r.json()).then(page => page.results[0])"
        wait_until(lambda: firefox.evaluate(games)["seq"] == 3)
        firefox.visit(server.url)
        firefox.box("[data-card='5D'][data-pile='waste']")
        firefox.box("[data-card='7H'][data-pile='4']")
        assert firefox.errors == []

import re
from xml.etree import ElementTree

from games.progress.rules.trophies import TROPHIES
from tests.shared import ROOT

OTHERS = {"record", "streak", "unlock"} | {
    f"medal-{name}" for name in ("bronze", "silver", "gold", "perfect")
}
SPRITE = (ROOT / "static/img/trophies.svg").read_text()


def test_each_trophy_and_medal_has_a_picture_of_its_own():
    symbols = ElementTree.fromstring(SPRITE).findall("{*}symbol")
    assert {symbol.get("id") for symbol in symbols} == {each.key for each in TROPHIES} | OTHERS
    drawings = {b"".join(map(ElementTree.tostring, symbol)) for symbol in symbols}
    assert len(drawings) == len(symbols)


def test_the_sprite_has_nothing_that_a_browser_drops_from_an_external_file():
    assert re.findall(r"url\(|href=|style=|<style", SPRITE) == []

"""Shared tables in this process."""

from games.engine import parse_deck
from games.models import Source
from games.play.services.deals import Deal
from tests.client import Api


def deal(monkeypatch, *decks):
    """The next winnable deals are these, so a table's seats get them in order."""
    deals = (Deal(Source.WINNABLE, parse_deck(deck), None, "easy") for deck in decks)
    monkeypatch.setattr("games.races.services.clock.winnable_deal", lambda *_: next(deals))


def table(code, viewer=None):
    return (viewer or Api()).get(f"races/{code}/table/")


def replay(code):
    return [(m["seat"], m["move"]) for m in Api().get(f"races/{code}/replay/").json()["moves"]]

"""A deal that anyone may know: its link, and its cards in each format."""

from django.urls import reverse
from msgspec import Struct

from games.engine import WRITERS, MalformedError, Rules
from games.engine.formats import names
from games.play.reasons import GameReason
from games.play.services.deals import Deal, numbered_deal, typed_deal


class SharedDealView(Struct):
    url: str
    deck: str
    digits: str
    solvitaire: str
    pysol: str


def shared_deal_view(deal: Deal, rules: Rules, origin: str) -> SharedDealView:
    """Only for a deal that is public, or that the caller gave."""
    formats = {name: write(deal.deck) for name, write in WRITERS.items()}
    return SharedDealView(origin.rstrip("/") + link_to(deal, rules), **formats)


def link_to(deal: Deal, rules: Rules) -> str:
    """The link holds the whole deal, so it outlives any game or account."""
    name = names.write(deal.deck, deal.number, deal.numbering)
    query: dict[str, object] = {"draw": rules.draw}
    if rules.scoring != Rules().scoring:
        query["scoring"] = rules.scoring
    if not rules.has_default_recycles:
        query["max_recycles"] = "null" if rules.max_recycles is None else rules.max_recycles
    return reverse("deal", args=[name], query=query)


def deal_named(name: str) -> Deal:
    """From the last part of a link: "7", "pysol-7", the cards run together, or 156 digits."""
    if number := names.number_in(name):
        return numbered_deal(*number)
    try:
        return typed_deal(name)
    except MalformedError as error:
        raise MalformedError(GameReason.BAD_DEAL_LINK) from error

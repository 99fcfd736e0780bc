"""Whom a player follows or blocks, and how two players have done against each other."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from games.engine import Status
from games.events.rules import merit
from games.models import Entrant, Event, Game, Seat
from games.rankings.rules import by_score

LATEST_COMPARED = 1000  # of the viewer's races, of their dailies and of their rounds


class WinsAndLosses(NamedTuple):
    """From the viewer's side."""

    won: int
    lost: int
    tied: int


class HeadToHead(NamedTuple):
    races: WinsAndLosses
    dailies: WinsAndLosses
    rounds: WinsAndLosses


class Relationship(NamedTuple):
    """What another account is to the viewer."""

    relation: str | None
    head_to_head: HeadToHead


def relationship_of(viewer: Player | None, other: Player) -> Relationship | None:
    if viewer is None or viewer == other:
        return None
    relation = viewer.relations.filter(other=other).values_list("kind", flat=True).first()
    return Relationship(relation, head_to_head(viewer, other))


def head_to_head(viewer: Player, other: Player) -> HeadToHead:
    """Compares their results on the deals that both have played, as each kind ranks them."""
    seats = Seat.objects.filter(track__isnull=True, rank__isnull=False, race__voided=False)
    games = Game.objects.filter(ranked=True, voided=False).exclude(status=Status.PLAYING)
    removed = Entrant.objects.filter(
        event=OuterRef("round__event"), player=OuterRef("player"), state=Entrant.State.REMOVED
    )
    rounds = games.filter(~Exists(removed), round__ended_at__isnull=False, annulment=None).annotate(
        is_league=Q(round__event__format=Event.Format.LEAGUE)
    )
    result = ("home", "score", "ms")

    def compare(
        results: QuerySet[Any], deal: str, order: Callable[..., Any], *fields: str
    ) -> WinsAndLosses:
        latest = results.filter(player=viewer).order_by("-pk")[:LATEST_COMPARED]
        mine = {key: order(*rest) for key, *rest in latest.values_list(deal, *fields)}
        theirs = results.filter(player=other, **{f"{deal}__in": list(mine)})
        return _wins_and_losses(
            (mine[key], order(*rest)) for key, *rest in theirs.values_list(deal, *fields)
        )

    return HeadToHead(
        compare(seats, "race", lambda rank: -rank, "rank"),
        compare(games.filter(daily__isnull=False), "daily", by_score, *result),
        compare(rounds, "round", merit, "is_league", *result),
    )


def _wins_and_losses(pairs: Iterable[tuple[Any, Any]]) -> WinsAndLosses:
    signs = [(mine > theirs) - (mine < theirs) for mine, theirs in pairs]
    return WinsAndLosses(signs.count(1), signs.count(-1), signs.count(0))

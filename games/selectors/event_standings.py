"""An event's standings, counted from its games. No points are stored, so a ban, a void or a
deleted account leaves nothing to repair. Nothing here names a card."""

import threading
from itertools import takewhile
from time import monotonic
from typing import Literal, NamedTuple

from admission import giving_way
from games import points
from games.errors import NotFoundError
from games.models import Entrant, Event, Game, Round
from games.reasons import Reason
from games.selectors.events import rounds_of

# A count of more results than this may be reused: for a second, and one more for each 5,000.
_COUNTED_AFRESH = 200
_RESULTS_A_SECOND, _SECONDS_ONCE_ENDED = 5000, 60
_MOST_KEPT = 16


class Result(NamedTuple):
    game: str
    status: str
    home: int
    score: int
    ms: int
    via_api: bool
    voided_by_operator: bool
    void_reason: str | None  # an organiser's

    @property
    def is_void(self) -> bool:
        return self.voided_by_operator or self.void_reason is not None


class Placing(NamedTuple):
    result: Result
    share: points.Share | None  # none if it is void


class Line(NamedTuple):
    entrant: int
    player_id: int
    name: str
    label: Literal["guest", "bot", "api"] | None
    withdrawn: bool
    rank: int
    points: float
    placings: list[Placing | None]  # for each round that has opened
    is_guest: bool

    @property
    def round_points(self) -> list[float]:
        return [each.share.points if each and each.share else 0.0 for each in self.placings]


class Count(NamedTuple):
    event: Event
    rounds: list[Round]
    lines: list[Line]  # the leaders first
    by_player: dict[int | None, Line]
    placings: list[dict[int, Placing]]  # for each round, by player
    removed: set[int]  # players, whom it leaves out

    @property
    def winners(self) -> list[Line]:
        return [line for line in self.lines if line.rank == 1 and line.points]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError(Reason.NO_SUCH_ROUND)
        return self.rounds[number - 1]

    def in_round(self, number: int) -> list[tuple[Line, Placing]]:
        """Those who began it, by their place there. Void results come last."""
        began = [(line, found) for line in self.lines if (found := line.placings[number - 1])]
        return sorted(began, key=lambda row: row[1].share.rank if row[1].share else len(began) + 1)


class _Kept(NamedTuple):
    standings: Count
    expires: float
    rounds_expire: float  # its ended rounds, which only a ruling can change


_kept: dict[int, _Kept] = {}
_lock = threading.Lock()


def standings_of(event: Event) -> Count:
    """As `recount`, but a crowd shares one count. Only moves and entries can be missing from it."""
    kept = _kept_for(event)
    return kept.standings if kept and monotonic() < kept.expires else recount(event)


def recount(event: Event) -> Count:
    counted = event.entrants.filter(player__is_active=True).exclude(state=Entrant.State.REMOVED)
    fields = ("pk", "state", "nickname", "player__username", "player__is_guest", "player__is_bot")
    entrants = {row[0]: row[1:] for row in counted.values_list("player", *fields).order_by("pk")}
    rounds = rounds_of(event)
    kept, placings = _kept_for(event), []
    if kept:
        earlier = zip(kept.standings.rounds, kept.standings.placings, strict=True)
        placings = [each for _, each in takewhile(lambda pair: pair[0].ended_at, earlier)]
    for each in giving_way(rounds[len(placings) :]):
        placings.append(_placings(each, event.is_league, set(entrants)))
    own = {player: [each.get(player) for each in placings] for player in entrants}
    earned = {player: [p.share for p in own[player] if p and p.share] for player in entrants}
    totals, lines = points.totals(earned, event.best_of), []
    for player, (pk, state, nickname, username, is_guest, is_bot) in giving_way(entrants.items()):
        via_api = any(each and each.result.via_api for each in own[player])
        lines.append(
            Line(
                pk,
                player,
                nickname if is_guest else username,
                "bot" if is_bot else "api" if via_api else "guest" if is_guest else None,
                state == Entrant.State.WITHDRAWN,
                *totals[player],
                own[player],
                is_guest,
            )
        )
    lines.sort(key=lambda line: line.rank)
    removed = set(
        event.entrants.filter(state=Entrant.State.REMOVED).values_list("player", flat=True)
    )
    count = Count(event, rounds, lines, {each.player_id: each for each in lines}, placings, removed)
    _keep(count, kept.rounds_expire if kept else monotonic() + _SECONDS_ONCE_ENDED)
    return count


def _placings(round_: Round, is_league: bool, players: set[int]) -> dict[int, Placing]:
    fields = (
        "public_id",
        "status",
        "home",
        "score",
        "ms",
        "via_api",
        "voided",
        "annulment__reason",
    )
    games = Game.objects.filter(round=round_, ranked=True).values_list("player", *fields)
    results = {row[0]: Result(*row[1:]) for row in games if row[0] in players}
    merits = {
        player: points.merit(is_league, result.home, result.score, result.ms)
        for player, result in results.items()
        if not result.is_void
    }
    shares = points.shares(merits)
    return {player: Placing(result, shares.get(player)) for player, result in results.items()}


def _kept_for(event: Event) -> _Kept | None:
    kept = _kept.get(event.pk)
    if kept is None or monotonic() >= kept.rounds_expire:
        return None
    counted = kept.standings.event
    return kept if (counted.code, counted.changed_at) == (event.code, event.changed_at) else None


def _keep(count: Count, rounds_expire: float) -> None:
    size = len(count.lines) * max(1, len(count.rounds))
    seconds = _SECONDS_ONCE_ENDED if count.event.ended_at else 1 + size / _RESULTS_A_SECOND
    with _lock:
        _kept.pop(count.event.pk, None)
        if size > _COUNTED_AFRESH:
            _kept[count.event.pk] = _Kept(count, monotonic() + seconds, rounds_expire)
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]

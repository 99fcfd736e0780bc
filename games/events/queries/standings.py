"""An event's standings, computed from its games. No points are stored, so a ban or a void
leaves nothing to repair. Nothing here names a card."""

import threading
from itertools import takewhile
from math import inf
from time import monotonic
from typing import Literal, NamedTuple

from games.common.errors import NotFoundError
from games.common.paging import paced
from games.events import rules
from games.events.reasons import EventReason
from games.models import Entrant, Event, Game, Round
from games.models.event import FORMER_PLAYER

# Standings with more results than this are cached: for a second, and one more for each 5,000.
_LARGEST_UNCACHED = 200
_RESULTS_A_SECOND, _SECONDS_ONCE_ENDED = 5000, 60
_MOST_CACHED = 16


class RoundResult(NamedTuple):
    game: str | None  # none once its player has been deleted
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
    result: RoundResult
    round_score: rules.RoundScore | None  # none if it is void


class EntrantRow(NamedTuple):
    entrant: int
    player_id: int | None  # none for a former player
    name: str
    label: Literal["guest", "bot", "api"] | None
    withdrawn: bool
    rank: int
    points: float
    placings: list[Placing | None]  # for each round that has opened
    is_guest: bool

    @property
    def round_points(self) -> list[float]:
        return [
            each.round_score.points if each and each.round_score else 0.0 for each in self.placings
        ]


class EventStandings(NamedTuple):
    event: Event
    rounds: list[Round]
    rows: list[EntrantRow]  # the leaders first
    by_player: dict[int | None, EntrantRow]
    placings: list[dict[int, Placing]]  # for each round, by entrant
    removed: set[int]  # ids of the players that an organiser removed, who have no row

    @property
    def winners(self) -> list[EntrantRow]:
        return [row for row in self.rows if row.rank == 1 and row.points]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError(EventReason.NO_SUCH_ROUND)
        return self.rounds[number - 1]

    def in_round(self, number: int) -> list[tuple[EntrantRow, Placing]]:
        """Those who began it, by their place there. Void results come last."""
        began = [(row, found) for row in self.rows if (found := row.placings[number - 1])]
        return sorted(
            began, key=lambda pair: pair[1].round_score.rank if pair[1].round_score else inf
        )


class _Cached(NamedTuple):
    standings: EventStandings
    expires: float
    rounds_expire: float  # ended rounds are cached for longer, since only a ruling changes them


_cache: dict[int, _Cached] = {}
_lock = threading.Lock()


def standings_of(event: Event) -> EventStandings:
    """Cached for a large event, so the latest moves and new entrants may be missing."""
    cached = _cached_for(event)
    return cached.standings if cached and monotonic() < cached.expires else compute_standings(event)


def compute_standings(event: Event) -> EventStandings:
    counted = event.entrants.exclude(player__is_active=False).exclude(state=Entrant.State.REMOVED)
    fields = ("state", "nickname", "player__username", "player__is_guest", "player__is_bot")
    values = counted.values_list("pk", "player", *fields).order_by("pk")
    entrants = {row[0]: row[1:] for row in values}
    players = {pk: row[0] for pk, row in entrants.items()}
    rounds = list(event.rounds.all())
    cached, placings = _cached_for(event), []
    if cached:
        earlier = zip(cached.standings.rounds, cached.standings.placings, strict=True)
        placings = [each for _, each in takewhile(lambda pair: pair[0].ended_at, earlier)]
    for each in paced(rounds[len(placings) :]):
        placings.append(_placings(_results(each, players), event.is_league))
    own = {pk: [each.get(pk) for each in placings] for pk in entrants}
    earned = {pk: [p.round_score for p in own[pk] if p and p.round_score] for pk in entrants}
    totals, rows = rules.event_scores(earned, event.best_of), []
    for pk, (player, state, nickname, username, is_guest, is_bot) in paced(entrants.items()):
        via_api = any(each and each.result.via_api for each in own[pk])
        rows.append(
            EntrantRow(
                pk,
                player,
                FORMER_PLAYER if player is None else nickname if is_guest else username,
                "bot" if is_bot else "api" if via_api else "guest" if is_guest else None,
                state == Entrant.State.WITHDRAWN,
                *totals[pk],
                own[pk],
                bool(is_guest),
            )
        )
    rows.sort(key=lambda row: row.rank)
    removed = event.entrants.filter(state=Entrant.State.REMOVED).exclude(player=None)
    standings = EventStandings(
        event,
        rounds,
        rows,
        {each.player_id: each for each in rows if each.player_id},
        placings,
        set(removed.values_list("player", flat=True)),
    )
    _store(standings, cached.rounds_expire if cached else monotonic() + _SECONDS_ONCE_ENDED)
    return standings


def _results(round_: Round, players: dict[int, int | None]) -> dict[int, RoundResult]:
    """By entrant. `players` has the player of each entrant who is counted."""
    figures = ("status", "home", "score", "ms", "via_api", "voided")
    games = Game.objects.filter(round=round_, ranked=True)
    rows = games.values_list("player", "public_id", *figures, "annulment__reason")
    played = {row[0]: RoundResult(*row[1:]) for row in rows}
    results = {pk: played[player] for pk, player in players.items() if player in played}
    if None in players.values():
        copies = round_.kept_results.values_list("entrant", *figures, "void_reason")
        results |= {row[0]: RoundResult(None, *row[1:]) for row in copies if row[0] in players}
    return results


def _placings(results: dict[int, RoundResult], is_league: bool) -> dict[int, Placing]:
    merits = {
        entrant: rules.merit(is_league, result.home, result.score, result.ms)
        for entrant, result in results.items()
        if not result.is_void
    }
    scores = rules.round_scores(merits)
    return {entrant: Placing(result, scores.get(entrant)) for entrant, result in results.items()}


def _cached_for(event: Event) -> _Cached | None:
    cached = _cache.get(event.pk)
    if cached is None or monotonic() >= cached.rounds_expire:
        return None
    old = cached.standings.event
    return cached if (old.code, old.changed_at) == (event.code, event.changed_at) else None


def _store(standings: EventStandings, rounds_expire: float) -> None:
    size = len(standings.rows) * max(1, len(standings.rounds))
    seconds = _SECONDS_ONCE_ENDED if standings.event.ended_at else 1 + size / _RESULTS_A_SECOND
    with _lock:
        _cache.pop(standings.event.pk, None)
        if size > _LARGEST_UNCACHED:
            _cache[standings.event.pk] = _Cached(standings, monotonic() + seconds, rounds_expire)
        if len(_cache) > _MOST_CACHED:
            del _cache[next(iter(_cache))]

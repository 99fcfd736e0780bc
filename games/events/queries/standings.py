"""An event's standings, counted from its games. No points are stored, so a ban or a void
leaves nothing to repair. Nothing here names a card."""

import threading
from itertools import takewhile
from time import monotonic
from typing import Literal, NamedTuple

from games.common.errors import NotFoundError
from games.common.paging import paced
from games.events import rules
from games.events.queries.events import rounds_of
from games.events.reasons import EventReason
from games.models import Entrant, Event, Game, Round
from games.models.event import FORMER_PLAYER

# A count of more results than this may be reused: for a second, and one more for each 5,000.
_COUNTED_AFRESH = 200
_RESULTS_A_SECOND, _SECONDS_ONCE_ENDED = 5000, 60
_MOST_KEPT = 16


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
    share: rules.Share | None  # none if it is void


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
        return [each.share.points if each and each.share else 0.0 for each in self.placings]


class EventStandings(NamedTuple):
    event: Event
    rounds: list[Round]
    lines: list[EntrantRow]  # the leaders first
    by_player: dict[int | None, EntrantRow]
    placings: list[dict[int, Placing]]  # for each round, by entrant
    removed: set[int]  # players, whom it leaves out

    @property
    def winners(self) -> list[EntrantRow]:
        return [line for line in self.lines if line.rank == 1 and line.points]

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError(EventReason.NO_SUCH_ROUND)
        return self.rounds[number - 1]

    def in_round(self, number: int) -> list[tuple[EntrantRow, Placing]]:
        """Those who began it, by their place there. Void results come last."""
        began = [(line, found) for line in self.lines if (found := line.placings[number - 1])]
        return sorted(began, key=lambda row: row[1].share.rank if row[1].share else len(began) + 1)


class _Kept(NamedTuple):
    standings: EventStandings
    expires: float
    rounds_expire: float  # its ended rounds, which only a ruling can change


_kept: dict[int, _Kept] = {}
_lock = threading.Lock()


def standings_of(event: Event) -> EventStandings:
    """As `recount`, but a crowd shares one count. Only moves and entries can be missing from it."""
    kept = _kept_for(event)
    return kept.standings if kept and monotonic() < kept.expires else recount(event)


def recount(event: Event) -> EventStandings:
    counted = event.entrants.exclude(player__is_active=False).exclude(state=Entrant.State.REMOVED)
    fields = ("state", "nickname", "player__username", "player__is_guest", "player__is_bot")
    rows = counted.values_list("pk", "player", *fields).order_by("pk")
    entrants = {row[0]: row[1:] for row in rows}
    players = {pk: row[0] for pk, row in entrants.items()}
    rounds = rounds_of(event)
    kept, placings = _kept_for(event), []
    if kept:
        earlier = zip(kept.standings.rounds, kept.standings.placings, strict=True)
        placings = [each for _, each in takewhile(lambda pair: pair[0].ended_at, earlier)]
    for each in paced(rounds[len(placings) :]):
        placings.append(_placings(_results(each, players), event.is_league))
    own = {pk: [each.get(pk) for each in placings] for pk in entrants}
    earned = {pk: [p.share for p in own[pk] if p and p.share] for pk in entrants}
    totals, lines = rules.totals(earned, event.best_of), []
    for pk, (player, state, nickname, username, is_guest, is_bot) in paced(entrants.items()):
        via_api = any(each and each.result.via_api for each in own[pk])
        lines.append(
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
    lines.sort(key=lambda line: line.rank)
    removed = event.entrants.filter(state=Entrant.State.REMOVED).exclude(player=None)
    count = EventStandings(
        event,
        rounds,
        lines,
        {each.player_id: each for each in lines if each.player_id},
        placings,
        set(removed.values_list("player", flat=True)),
    )
    _keep(count, kept.rounds_expire if kept else monotonic() + _SECONDS_ONCE_ENDED)
    return count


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
    shares = rules.shares(merits)
    return {entrant: Placing(result, shares.get(entrant)) for entrant, result in results.items()}


def _kept_for(event: Event) -> _Kept | None:
    kept = _kept.get(event.pk)
    if kept is None or monotonic() >= kept.rounds_expire:
        return None
    counted = kept.standings.event
    return kept if (counted.code, counted.changed_at) == (event.code, event.changed_at) else None


def _keep(count: EventStandings, rounds_expire: float) -> None:
    size = len(count.lines) * max(1, len(count.rounds))
    seconds = _SECONDS_ONCE_ENDED if count.event.ended_at else 1 + size / _RESULTS_A_SECOND
    with _lock:
        _kept.pop(count.event.pk, None)
        if size > _COUNTED_AFRESH:
            _kept[count.event.pk] = _Kept(count, monotonic() + seconds, rounds_expire)
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]

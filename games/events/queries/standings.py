"""An event's standings. Its *past* rounds come from their stored points (points.py), and its *live*
ones, which are the latest and any that have not ended, from their games."""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from itertools import repeat, takewhile
from math import inf
from operator import truediv
from typing import Any, Literal, NamedTuple

from games.common.errors import NotFoundError
from games.common.sharing import SharedAnswers
from games.engine import Status
from games.events import rules
from games.events.queries.points import stored_points
from games.events.queries.results import Placing, placings_in
from games.events.reasons import EventReason
from games.models import Entrant, Event, Round
from games.models.event import FORMER_PLAYER

# Standings with more results than this are cached: for a second, and one more for each 50,000.
_LARGEST_UNCACHED = 200
_RESULTS_A_SECOND, _SECONDS_ONCE_ENDED = 50_000, 60
_MOST_CACHED = 16  # events, of up to 4 MB each
_MOST_DERIVED = 8  # for each of those, of up to 1 MB each


class EntrantRow(NamedTuple):
    entrant: int
    player_id: int | None  # none for a former player
    name: str
    label: Literal["guest", "bot", "api"] | None
    withdrawn: bool
    rank: int
    points: float
    is_guest: bool
    # For each round that has opened, as in `RoundScore`. No result, or a void one, is 0.
    numerators: "array[int]"
    players: list[int]
    void_rounds: tuple[int, ...]
    latest: Placing | None  # in the latest round
    playing: int | None  # the round of their open game

    @property
    def round_points(self) -> list[float]:
        return list(map(truediv, self.numerators, self.players))


class EventStandings(NamedTuple):
    event: Event
    rounds: list[Round]
    rows: list[EntrantRow]  # the leaders first
    by_player: dict[int | None, EntrantRow]
    removed: set[int]  # ids of the players that an organiser removed, who have no row
    derived: SharedAnswers[Any]  # what is made from these standings, and lasts as long as they do

    @property
    def winners(self) -> set[int]:
        return {row.entrant for row in self.rows if row.rank == 1 and row.points}

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFoundError(EventReason.NO_SUCH_ROUND)
        return self.rounds[number - 1]

    def in_round(self, number: int) -> list[tuple[EntrantRow, Placing]]:
        """Those who began it, by their place there. Void results come last."""

        def read() -> list[tuple[EntrantRow, Placing]]:
            players = {row.entrant: row.player_id for row in self.rows}
            placings = placings_in(self.round(number), self.event.is_league, players)
            began = [(row, found) for row in self.rows if (found := placings.get(row.entrant))]
            return sorted(
                began, key=lambda pair: pair[1].round_score.rank if pair[1].round_score else inf
            )

        found: list[tuple[EntrantRow, Placing]] = self.derived.get(("round", number), read)
        return found


class _Past(NamedTuple):
    """What the past rounds add to each entrant's row."""

    numerators: "dict[int, array[int]]"
    players: list[int]
    void_rounds: dict[int, tuple[int, ...]]
    via_api: set[int]
    condensed: rules.Condensed[int]


_standings: SharedAnswers[EventStandings] = SharedAnswers(_MOST_CACHED)
_pasts: SharedAnswers[_Past] = SharedAnswers(_MOST_CACHED)


def standings_of(event: Event) -> EventStandings:
    """Cached for a large event, so the latest moves and new entrants may be missing."""
    size = event.entrants.count() * max(1, event.rounds_opened)
    if size <= _LARGEST_UNCACHED:
        return compute_standings(event)
    seconds = _SECONDS_ONCE_ENDED if event.ended_at else 1 + size / _RESULTS_A_SECOND
    return _standings.get(event.code, partial(compute_standings, event), event.changed_at, seconds)


def drop_expired_standings() -> None:
    """A chore, so that a quiet site gets their memory back."""
    _standings.drop_expired()
    _pasts.drop_expired()


def compute_standings(event: Event) -> EventStandings:
    """Never call it in a transaction: the largest event takes about 0.1 s."""
    rounds = list(event.rounds.all())  # first, so that a revision is no newer than what is counted
    counted = event.entrants.exclude(player__is_active=False).exclude(state=Entrant.State.REMOVED)
    fields = ("state", "nickname", "player__username", "player__is_guest", "player__is_bot")
    values = counted.values_list("pk", "player", *fields).order_by("pk")
    entrants = {row[0]: row[1:] for row in values}
    players = {pk: row[0] for pk, row in entrants.items()}
    past = _shared_past(event, rounds, players)
    live = {
        each.number: placings_in(each, event.is_league, players)
        for each in rounds[len(past.players) :]
    }
    scores = [{pk: p.round_score for pk, p in e.items() if p.round_score} for e in live.values()]
    totals = past.condensed.with_rounds(players, scores)
    sizes = past.players + [len(each) or 1 for each in scores]
    rows = []
    for pk, (player, state, nickname, username, is_guest, is_bot) in entrants.items():
        numerators = array("I", past.numerators.get(pk, ()))
        void_rounds = past.void_rounds.get(pk, ())
        via_api, placing, playing = pk in past.via_api, None, None
        for number, placings in live.items():
            placing = placings.get(pk)
            numerators.append(
                placing.round_score.numerator if placing and placing.round_score else 0
            )
            if placing:
                via_api |= placing.result.via_api
                void_rounds += () if placing.round_score else (number,)
                playing = playing or (number if placing.result.status == Status.PLAYING else None)
        rows.append(
            EntrantRow(
                pk,
                player,
                FORMER_PLAYER if player is None else nickname if is_guest else username,
                "bot" if is_bot else "api" if via_api else "guest" if is_guest else None,
                state == Entrant.State.WITHDRAWN,
                *totals[pk],
                bool(is_guest),
                numerators,
                sizes,
                void_rounds,
                placing,
                playing,
            )
        )
    rows.sort(key=lambda row: row.rank)
    removed = event.entrants.filter(state=Entrant.State.REMOVED).exclude(player=None)
    return EventStandings(
        event,
        rounds,
        rows,
        {each.player_id: each for each in rows if each.player_id},
        set(removed.values_list("player", flat=True)),
        SharedAnswers(_MOST_DERIVED),
    )


def _shared_past(event: Event, rounds: list[Round], counted: Mapping[int, object]) -> _Past:
    """Never stale, since its version is all that it depends on."""
    past = list(takewhile(lambda each: each.ended_at, rounds[:-1]))
    read = partial(_read_past, event, past, counted, len(rounds) - len(past))
    if len(counted) * len(past) <= _LARGEST_UNCACHED:
        return read()
    version = tuple(each.revision for each in past), len(rounds), tuple(counted)
    return _pasts.get(event.code, read, version, _SECONDS_ONCE_ENDED)


def _read_past(
    event: Event, rounds: list[Round], counted: Mapping[int, object], live_rounds: int
) -> _Past:
    columns, players, via_api = [], [], set[int]()
    void_rounds: dict[int, tuple[int, ...]] = defaultdict(tuple)
    for number, points in enumerate(stored_points(event, rounds), 1):
        earned = points.numerators
        if left_out := earned.keys() - counted.keys():
            earned = rules.numerators_without(earned, left_out)
        columns.append(array("I", map(earned.get, counted, repeat(0))))
        players.append(len(earned) or 1)
        via_api.update(points.via_api)
        for entrant in points.void:
            void_rounds[entrant] += (number,)
    by_entrant = zip(counted, zip(*columns, strict=True), strict=False)
    numerators = {pk: array("I", each) for pk, each in by_entrant}
    condensed = rules.condense(numerators, players, event.best_of, live_rounds)
    return _Past(numerators, players, void_rounds, via_api, condensed)

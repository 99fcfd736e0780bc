"""An event as its players and watchers see it: counts, scores and times, and never a card."""

from datetime import datetime
from typing import Any, Literal

from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from games.events.queries.events import EventAccess, entrant_of
from games.events.queries.results import Placing
from games.events.queries.standings import EntrantRow, EventStandings
from games.models import Entrant, Event, Round
from games.play.schemas.games import RulesView, rules_view

# The rows in a frame. A large event sends fewer, since every entrant gets every frame.
_TOP_ROWS, _TOP_ROWS_OF_A_CROWD, _CROWD = 50, 10, 100


class RoundView(Struct):
    number: int
    opens_at: datetime
    closes_at: datetime
    ended_at: datetime | None  # from then on its cards are public


class EventView(Struct):
    code: str
    name: str
    format: str
    status: str
    club: str | None
    public: bool
    starts_at: datetime
    time_zone: str
    rounds: int
    best_of: int | None
    seconds: int
    break_seconds: int
    days: int
    rules: RulesView
    difficulty: str | None
    weekly: bool
    allows_programs: bool
    allows_guests: bool
    stopped: bool  # early, so `rounds` is fewer than were planned
    entrants: int
    round: int | None  # the open one
    latest_round: RoundView | None
    rounds_ended: int
    next_round_at: datetime | None
    ended_at: datetime | None
    sequel: str | None  # the code of its repeat


class OwnEventView(EventView):
    entered: bool
    organiser: bool
    wall: str | None  # for an organiser: the shared wall's path


class ResultView(Struct):
    rank: int | None  # in its round; null if it is void
    points: float
    status: str
    home: int
    score: int
    ms: int


class StandingView(Struct):
    rank: int
    player: str
    points: float
    rounds: list[float]  # the points from each round that has opened
    entrant: int
    label: Literal["guest", "bot", "api"] | None
    withdrawn: bool
    latest: ResultView | None  # in the latest round
    playing: int | None  # the round of their open game


class RoundRowView(ResultView):
    player: str
    entrant: int
    void: bool
    void_reason: str | None
    game: str | None  # once the round has ended, unless its player has been deleted


def event_view(event: Event, rounds: list[Round], for_wall: bool = False) -> EventView:
    """A shared wall must not reveal the club, or its other events."""
    view = EventView(**_fields(event, rounds))
    if for_wall:
        view.club = view.sequel = None
    return view


def own_event_view(access: EventAccess, viewer_id: int | None) -> OwnEventView:
    event, entrant = access.event, entrant_of(access.event, viewer_id)
    has_wall = access.organises and event.wall_key
    return OwnEventView(
        **_fields(event, list(event.rounds.all())),
        entered=entrant is not None and entrant.state == Entrant.State.ENTERED,
        organiser=access.organises,
        wall=reverse("shared_wall", args=[event.wall_key]) if has_wall else None,
    )


def round_view(round_: Round) -> RoundView:
    return RoundView(round_.number, round_.opens_at, round_.closes_at, round_.ended_at)


def standing_view(row: EntrantRow) -> StandingView:
    return StandingView(
        rank=row.rank,
        player=row.name,
        points=row.points,
        rounds=row.round_points,
        entrant=row.entrant,
        label=row.label,
        withdrawn=row.withdrawn,
        latest=row.latest and ResultView(*_result(row.latest)),
        playing=row.playing,
    )


def round_row_view(round_: Round, row: EntrantRow, placing: Placing) -> RoundRowView:
    result = placing.result
    return RoundRowView(
        *_result(placing),
        player=row.name,
        entrant=row.entrant,
        void=result.is_void,
        void_reason=result.void_reason or None,
        game=result.game if round_.ended_at else None,
    )


def shared_frame(standings: EventStandings, for_wall: bool = False) -> dict[str, object]:
    """The fields of a socket's frame that are the same for all."""
    size = len(standings.rows)
    top = standings.rows[: _TOP_ROWS_OF_A_CROWD if size > _CROWD else _TOP_ROWS]
    event = event_view(standings.event, standings.rounds, for_wall)
    return {"event": event, "standings": list(map(standing_view, top)), "size": size}


def own_frame(standings: EventStandings, viewer_id: int | None, link: str) -> dict[str, object]:
    """`link` is the path that this viewer gives out. An organiser's holds the club's invite."""
    me = own_standing(standings, viewer_id)
    return {"me": me, "removed": viewer_id in standings.removed, "link": link}


def own_standing(standings: EventStandings, viewer_id: int | None) -> StandingView | None:
    row = standings.by_player.get(viewer_id)
    return row and standing_view(row)


def _result(placing: Placing) -> tuple[int | None, float, str, int, int, int]:
    result, score = placing
    rank, points = (score.rank, score.points) if score else (None, 0.0)
    return rank, points, result.status, result.home, result.score, result.ms


def _fields(event: Event, rounds: list[Round]) -> dict[str, Any]:
    last = rounds[-1] if rounds else None
    # A tournament's round is open until its last game ends; a league's, while it can be begun.
    is_open = last and (last.deals_at(timezone.now()) if event.is_league else not last.ended_at)
    same = ("code", "name", "format", "status", "starts_at", "time_zone", "best_of", "seconds")
    return {
        **{name: getattr(event, name) for name in (*same, "break_seconds", "days", "ended_at")},
        "club": event.club.slug if event.club else None,
        "public": event.is_listed,
        "rounds": event.round_count,
        "rules": rules_view(event.rules),
        "difficulty": event.difficulty or None,
        "weekly": event.repeat == Event.Repeat.WEEKLY,
        "allows_programs": event.allows_programs,
        "allows_guests": event.allows_guests,
        "stopped": event.is_stopped,
        "entrants": event.entrants.filter(state=Entrant.State.ENTERED).count(),
        "round": last.number if last and is_open else None,
        "latest_round": last and round_view(last),
        "rounds_ended": sum(each.ended_at is not None for each in rounds),
        "next_round_at": event.next_at,
        "sequel": event.sequel.code if event.sequel else None,
    }

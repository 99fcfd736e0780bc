"""A race as a client sees it: counts, scores and times, and no card."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from games.engine import Status
from games.models.race import (
    MOST_PLAYERS,
    Phase,
    Race,
    Seat,
    Ticket,
)
from games.play.schemas.games import RulesView, rules_view
from games.races.queries.history import can_be_raced
from games.races.queries.races import Racer, RaceStandings, home_before_credit
from games.races.queries.series import score_of
from games.races.queries.tables import why_tables_are_hidden


class RacerView(Struct):
    seat: int
    name: str
    label: Literal["guest", "bot", "recording", "api"] | None
    host: bool
    connected: bool
    rank: int | None
    status: Status
    home: int
    down: int
    score: int
    ms: int
    reaction: str | None
    reacted_at: datetime | None
    rating: int | None
    rating_change: int | None
    game: str | None  # once the race is over
    raceable: bool = False  # whether `game` can be sent as a challenge
    away: bool = False  # before the start: not looking, or gone
    home_before_credit: int | None = None  # a stand-in's, if the race ended before its game
    provisional: bool | None = None  # of a rating that this race has changed


class SeriesView(Struct):
    played: int
    wins: list[int]  # in the order of `players`


class RaceView(Struct):
    code: str
    kind: str
    status: Phase
    rated: bool
    voided: bool
    rules: RulesView
    seconds: int
    starts_at: datetime | None
    ends_at: datetime | None
    rematch: str | None
    players: list[RacerView]
    seat: int | None  # the caller's
    game: str | None  # the caller's
    series: SeriesView
    call_off_at: datetime | None = None  # while the start is held for a player who is away
    called_off: bool = False
    challenge: bool = False
    rematch_waiting: bool = False
    changed_at: datetime | None = None  # of two views, the later has the room's current options
    unrated_because: str | None = None  # a value of Race.Unrated
    format: str = Race.Format.RACE.value
    open_tables: bool = False
    sees_tables: bool = False  # whether the caller may see the cards now
    most_players: int = MOST_PLAYERS
    difficulty: str | None = None  # the host's choice
    best_of: int = 1
    series_winners: list[int] | None = None  # seats, if this game has ended the series
    has_removed: bool = False  # whether `removed/` has anyone for the host to let back in
    removed: bool = False  # whether the host has removed the caller
    is_rematch: bool = False
    auto_start: bool = False
    out_of_time: bool = False
    watcher_reaction: str | None = None
    watcher_reacted_at: datetime | None = None


class RemovedSeatView(Struct):
    seat: int
    name: str


class RemovedView(Struct):
    results: list[RemovedSeatView]
    next: None = None


class TicketView(Struct):
    queued: bool
    race: str | None


def ticket_view(ticket: Ticket | None) -> TicketView:
    race = ticket.race.code if ticket and ticket.race else None
    return TicketView(queued=ticket is not None and race is None, race=race)


def removed_view(seats: list[Seat]) -> RemovedView:
    return RemovedView([RemovedSeatView(seat.pk, seat.public_name) for seat in seats])


def race_view(standings: RaceStandings, viewer_id: int | None) -> RaceView:
    race = standings.race
    seats = (racer.seat for racer in standings.racers if not racer.seat.is_stand_in)
    own = next((seat for seat in seats if viewer_id and seat.player_id == viewer_id), None)
    score = score_of(standings)
    return RaceView(
        code=race.code,
        kind=race.kind,
        status=race.phase,
        rated=race.rated,
        voided=race.voided,
        rules=rules_view(race.rules),
        seconds=race.seconds,
        starts_at=race.starts_at,
        ends_at=race.ends_at,
        rematch=race.rematch.code if race.rematch else None,
        players=[_racer_view(race, racer) for racer in standings.racers],
        seat=own.pk if own else None,
        game=own.game.public_id if own and own.game else None,
        call_off_at=race.call_off_at,
        called_off=race.is_called_off,
        challenge=race.is_challenge,
        rematch_waiting=race.rematch is not None and race.rematch.phase is Phase.WAITING,
        changed_at=race.active_at,
        unrated_because=race.unrated_because or None,
        format=race.format,
        open_tables=race.open_tables,
        sees_tables=why_tables_are_hidden(standings, viewer_id) is None,
        series=SeriesView(score.played, score.wins),
        most_players=race.most_players,
        difficulty=race.chosen_difficulty or None,
        best_of=race.best_of,
        series_winners=score.winners,
        has_removed=bool(race.removed_seats),
        removed=viewer_id in race.removed,
        is_rematch=race.first_game_id is not None,
        auto_start=race.auto_start,
        out_of_time=race.is_out_of_time,
        watcher_reaction=race.watcher_reaction or None,
        watcher_reacted_at=race.watcher_reacted_at,
    )


def _racer_view(race: Race, racer: Racer) -> RacerView:
    seat, progress, rank, is_connected = racer
    rating = change = None
    if seat.rating is not None and not race.is_called_off:
        rating = round(seat.rating)
        if seat.rating_change is not None and not race.voided:
            change = round(seat.rating + seat.rating_change) - rating
            rating += change
    return RacerView(
        seat=seat.pk,
        name=seat.public_name,
        label=_label(racer),
        host=seat.is_host,
        connected=is_connected,
        rank=rank if race.is_dealt else None,
        status=Status(progress.status),
        home=progress.home,
        down=progress.down,
        score=progress.score,
        ms=progress.ms,
        reaction=seat.reaction or None,
        reacted_at=seat.reacted_at,
        rating=rating,
        rating_change=change,
        # A recording's id would open its deck.
        game=seat.game.public_id if seat.game and race.finished_at else None,
        raceable=bool(race.finished_at and seat.game and can_be_raced(seat.game)),
        away=not race.is_dealt and seat.is_absent,
        home_before_credit=home_before_credit(race, seat),
        provisional=None if change is None else seat.provisional,
    )


def _label(racer: Racer) -> Literal["guest", "bot", "recording", "api"] | None:
    seat = racer.seat
    if seat.player and seat.player.is_bot:
        return "bot"
    if seat.is_stand_in:
        return "recording"
    if seat.player and seat.player.is_guest:
        return "guest"
    return "api" if seat.game and seat.game.via_api else None

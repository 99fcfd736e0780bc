"""The API's requests and responses. A race is shown as counts, scores and times, and its cards
only in its tables and its replay."""

from datetime import datetime
from typing import Annotated, Any, Literal, cast

from msgspec import UNSET, Meta, Struct, UnsetType

from games.common.errors import DamagedGameError, NotFoundError
from games.common.reading import Slug, if_invalid
from games.engine import Card, Status
from games.models.race import (
    LONGEST_SECONDS,
    MOST_PLAYERS,
    USUAL_SECONDS,
    Phase,
    Race,
    Seat,
    Ticket,
)
from games.play.queries.long_logs import run_by_length
from games.play.reasons import GameReason
from games.play.schemas.games import BoardView, RulesView, board_view, rules_view
from games.play.schemas.requests import GameId, Options
from games.races.queries.races import Racer, RaceStandings, home_before_credit
from games.races.queries.series import score_of
from games.races.queries.table_logs import seats_with_logs
from games.races.queries.tables import Layout, why_tables_are_hidden
from games.races.reasons import RaceReason
from games.races.rules.table_log import TableMove, merged_as_json
from games.solver.verdicts import Difficulty

Nickname = Annotated[str, Meta(max_length=100, description="What a guest is called in this race")]
Format = Literal["race", "double", "team"]
Level = Annotated[Difficulty, if_invalid(RaceReason.BAD_LEVEL)]
_PLAIN_RACE = {"format": "race", "open_tables": False, "best_of": 1, "chosen_difficulty": ""}


class TimedOptions(Options):
    seconds: Annotated[
        int,
        Meta(ge=1, le=LONGEST_SECONDS),
        if_invalid(RaceReason.BAD_SECONDS, most=LONGEST_SECONDS),
    ] = USUAL_SECONDS


class RoomOptions(TimedOptions):
    """A field of this class that is left out stays as it is, or in a new room is the default."""

    format: Annotated[Format | UnsetType, if_invalid(RaceReason.BAD_FORMAT)] = UNSET
    open_tables: Annotated[bool | UnsetType, Meta(description="Whether watchers see the cards")] = (
        UNSET
    )
    best_of: Annotated[Literal[1, 3, 5] | UnsetType, if_invalid(RaceReason.BAD_BEST_OF)] = UNSET
    difficulty: Annotated[Difficulty | UnsetType | None, if_invalid(GameReason.BAD_DIFFICULTY)] = (
        UNSET
    )

    @property
    def style(self) -> dict[str, Any]:
        """Those that were given, as fields of a `Race`."""
        given: dict[str, Any] = {
            name: getattr(self, name) for name in ("format", "open_tables", "best_of")
        }
        if self.difficulty is not UNSET:
            given["chosen_difficulty"] = self.difficulty.value if self.difficulty else ""
        return {name: value for name, value in given.items() if value is not UNSET}


class LobbyOptions(RoomOptions):
    auto_start: Annotated[
        bool | UnsetType, Meta(description="Whether a rematch starts once everyone is back")
    ] = UNSET

    @property
    def style(self) -> dict[str, Any]:
        return super().style | ({} if self.auto_start is UNSET else {"auto_start": self.auto_start})


class NewRaceRequest(RoomOptions):
    name: Nickname = ""
    against: Annotated[Literal["bot", "recording"] | None, if_invalid(RaceReason.BAD_AGAINST)] = (
        None
    )
    level: Level = Difficulty.MEDIUM
    game: GameId | None = None

    def __post_init__(self) -> None:
        if self.game and self.against != "recording":
            raise ValueError('A game goes with against: "recording"')

    @property
    def style(self) -> dict[str, Any]:
        return _PLAIN_RACE | super().style

    @property
    def needs_a_room(self) -> bool:
        """A plain race against a stand-in has none of a room's options."""
        return self.style != _PLAIN_RACE


class BotRequest(Struct, forbid_unknown_fields=True):
    level: Level = Difficulty.MEDIUM


class RematchRequest(Struct):
    auto_start: Annotated[bool, Meta(description="false if the host wants to change things")] = True


class JoinRequest(Struct, forbid_unknown_fields=True):
    name: Nickname = ""


class Readiness(Struct):
    ready: Annotated[bool, Meta(description="false while the player is not looking")] = True


class RemovalRequest(Struct):
    seat: Annotated[int, Meta(ge=1, lt=2**53)]


class ReactionRequest(Struct):
    reaction: Annotated[
        Literal["hello", "nice", "wow", "oops", "gg"], if_invalid(RaceReason.BAD_REACTION)
    ]


class InvitationRequest(Struct, forbid_unknown_fields=True):
    player: Annotated[str, Meta(pattern=r"^[^\x00]*$", max_length=100)]
    race: Slug | None = None
    game: GameId | None = None

    def __post_init__(self) -> None:
        if bool(self.race) == bool(self.game):
            raise ValueError("Give either a race or a game")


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


class SeatView(Struct):
    seat: int
    name: str
    home: int
    board: BoardView | None  # None before the deal
    seq: int  # of its game: the piles hold what it sent home up to here
    status: Status
    stuck: bool


class TableView(Struct):
    seats: list[SeatView]
    # With shared foundations, in the order that the piles were started.
    piles: list[Card] | UnsetType = UNSET  # the top card of each
    pile_seats: list[tuple[int, ...]] | UnsetType = UNSET  # who played each card, as seat indexes


class TableReplayView(Struct):
    rules: RulesView
    names: list[str]
    decks: list[str]
    moves: list[TableMove]


class TicketView(Struct):
    queued: bool
    race: str | None


def ticket_view(ticket: Ticket | None) -> TicketView:
    race = ticket.race.code if ticket and ticket.race else None
    return TicketView(queued=ticket is not None and race is None, race=race)


def removed_view(seats: list[Seat]) -> RemovedView:
    return RemovedView([RemovedSeatView(seat.pk, seat.public_name) for seat in seats])


def table_view(layout: Layout) -> TableView:
    """Face-up cards only. The caller checks who may see them."""
    standings, table, states = layout
    seats = []
    for index, (seat, progress, *_) in enumerate(standings.racers):
        view = SeatView(
            seat.pk, seat.public_name, progress.home, None, 0, Status(progress.status), False
        )
        if state := states.get(seat.pk):
            view.home, view.board, view.seq = state.board.home, board_view(state.board), state.seq
            view.status = state.status if state.is_over else view.status
            view.stuck = view.status is Status.PLAYING and bool(table and not table.can_move(index))
        seats.append(view)
    if not standings.race.is_shared:
        return TableView(seats)
    piles = table.piles if table else ()
    return TableView(seats, [pile.top for pile in piles], [pile.seats for pile in piles])


def table_replay_view(race: Race) -> TableReplayView:
    """The decks are in it, so the table must have ended."""
    if not (race.is_shared and race.is_dealt and race.finished_at):
        raise NotFoundError(RaceReason.NO_TABLE_REPLAY)
    order, (seats, logs) = race.table.order, seats_with_logs(race)
    try:
        moves = run_by_length(len(order), merged_as_json, order, logs)
    except ValueError as error:
        raise DamagedGameError(GameReason.DAMAGED_GAME) from error
    return TableReplayView(
        rules=rules_view(race.rules),
        names=[seat.public_name for seat in seats],
        decks=[seat.deck for seat in seats],
        moves=cast(list[TableMove], moves),
    )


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
        raceable=bool(race.finished_at and seat.game and seat.game.moves),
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

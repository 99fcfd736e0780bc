"""The cards on a room's tables, and who may see them."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games.common.errors import DamagedGameError
from games.engine import State, Status, Table
from games.models import Game, Race, Seat, SharedTable
from games.play.queries import states
from games.play.queries.logs import entries_in
from games.play.queries.long_logs import run_by_length
from games.play.queries.tables import tables_of
from games.play.reasons import GameReason
from games.play.rules.packing import entry_count
from games.play.rules.replaying import StoredGame, last_state
from games.races.queries.races import RaceStandings
from games.races.reasons import RaceReason


class Layout(NamedTuple):
    """A room's cards at one moment."""

    standings: RaceStandings
    names: list[str]  # by seat index
    table: Table | None  # with shared foundations, once dealt
    states: dict[int, State]  # by seat id, for those that have cards to show
    bot_times: dict[int, list[int]]  # by game id: when each move of a race's bot is made


def why_tables_are_hidden(standings: RaceStandings, viewer_id: int | None) -> RaceReason | None:
    """Racers hold the same deal, so one's table would show another their face-down cards. At a
    shared table the decks differ, and there is nothing to hide."""
    race = standings.race
    if race.is_shared or race.finished_at:
        return None
    for seat, progress, *_ in standings.racers:
        if viewer_id and seat.player_id == viewer_id and not seat.is_stand_in:
            return RaceReason.TABLES_AFTER_YOURS if progress.status == Status.PLAYING else None
    is_open = race.open_tables and race.kind == Race.Kind.PRIVATE
    return None if is_open else RaceReason.TABLES_CLOSED


def layouts(rooms: Sequence[RaceStandings], earlier: Sequence[Layout] = ()) -> list[Layout]:
    """`earlier` layouts spare all work but the new moves. A shared table's standings may be a few
    moves old, since its own row says how far each seat has played. Raises DamagedGameError."""
    tables = tables_of([race.pk for race, _ in rooms if race.is_shared and race.is_dealt])
    before = {each.standings.race.pk: each for each in earlier}
    found, moved = [], []
    for room in rooms:
        last, row = before.get(room.race.pk), tables.get(room.race.pk)
        names = last.names if last and last.standings is room else _names(room)
        times = last.bot_times if last and last.bot_times else _bot_times(room)
        layout = Layout(room, names, row.position if row else None, {}, times)
        found.append(layout)
        for seat, *_ in room.racers if room.race.is_dealt else ():
            known = last.states.get(seat.pk) if last else None
            if seat.game is None and seat.log is not None:
                layout.states[seat.pk] = known if known and known.is_over else _final_state(seat)
            elif seat.game and (seq := _seq_shown(seat, seat.game, row, times)) is not None:
                if known and known.seq == seq:
                    layout.states[seat.pk] = known
                else:
                    game = seat.game.copy()
                    game.seq = seq
                    moved.append(_Moved(layout, seat.pk, game, known))
    _catch_up(moved)
    return found


class _Moved(NamedTuple):
    layout: Layout
    seat_id: int
    game: Game  # with the seq to show
    known: State | None


def _catch_up(moved: Sequence[_Moved]) -> None:
    starts = {each.game.pk: each.known for each in moved if each.known}
    replayed = states.replayed([each.game for each in moved], starts)
    for each, (_, state) in zip(moved, replayed, strict=True):
        each.layout.states[each.seat_id] = state


def _names(room: RaceStandings) -> list[str]:
    return [racer.seat.public_name for racer in room.racers]


def _bot_times(room: RaceStandings) -> dict[int, list[int]]:
    bots = [seat.game for seat, *_ in room.racers if seat.is_stand_in and seat.level and seat.game]
    logs = entries_in([(game.pk, 0, game.seq) for game in bots]) if bots else {}
    return {game_id: [entry.ms for entry in log] for game_id, log in logs.items()}


def _seq_shown(
    seat: Seat, game: Game, row: SharedTable | None, bot_times: Mapping[int, list[int]]
) -> int | None:
    """A stand-in's game is over already, so all of it would give away what is still to come. A
    bot's follows the race's clock, and a recording's is hidden until the end."""
    race = seat.race
    if not seat.is_stand_in:
        return row.seq_of(game.pk) if row and not game.is_over else game.seq
    if not (seat.level and race.starts_at):
        return game.seq if race.finished_at and game.is_public else None
    ms = race.seconds * 1000
    if not race.finished_at:
        ms = min(ms, (timezone.now() - race.starts_at) // timedelta(milliseconds=1))
    return bisect_right(bot_times[game.pk], ms)


def _final_state(seat: Seat) -> State:
    """Of a player whose account is deleted, from the seat's copy of their log."""
    log = bytes(seat.log or b"")
    try:
        game = StoredGame(seat.deck, seat.race.seat_rules, log, entry_count(log))
        return run_by_length(game.seq, last_state, game)
    except ValueError as error:
        raise DamagedGameError(GameReason.DAMAGED_GAME) from error

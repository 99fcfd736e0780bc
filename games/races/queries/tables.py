"""The cards on a room's tables, and who may see them."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import lru_cache
from typing import NamedTuple

from django.utils import timezone

from games.engine import State, Status, Table
from games.models import Game, Race, Seat, SharedTable
from games.play.queries import states
from games.play.queries.long_logs import run_by_length, stored_game
from games.play.queries.tables import tables_of
from games.play.rules.packing import entry_count
from games.play.rules.replaying import StoredGame, last_state
from games.races.queries.races import RaceStandings
from games.races.reasons import RaceReason
from games.races.rules.tracks import timeline_of


class Layout(NamedTuple):
    """A room's cards at one moment."""

    standings: RaceStandings
    names: list[str]  # by seat index
    table: Table | None  # with shared foundations, once dealt
    states: dict[int, State]  # by seat id, for those that have cards to show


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
    """`earlier` layouts spare replaying from the deal. A shared table's standings may be a few
    moves old, since its own row says how far each seat has played."""
    race_ids = [room.race.pk for room in rooms if room.race.is_shared and room.race.is_dealt]
    tables = tables_of(race_ids)
    by_seat = _game_states(rooms, tables, earlier)
    named = {each.standings.race.pk: each for each in earlier}
    return [
        _layout(room, _names(room, named.get(room.race.pk)), tables.get(room.race.pk), by_seat)
        for room in rooms
    ]


def _game_states(
    rooms: Sequence[RaceStandings],
    tables: Mapping[int | None, SharedTable],
    earlier: Sequence[Layout],
) -> dict[int, State]:
    """By seat id. Only the games that have moved are looked at again."""
    known = {seat_id: state for layout in earlier for seat_id, state in layout.states.items()}
    by_seat, moved = {}, {}
    for race, racers in rooms:
        for seat, *_ in racers:
            if race.is_dealt and (game := seat.game) and _shows_its_game(seat, game):
                table = None if game.is_over else tables.get(race.pk)
                seq = table.seq_of(game.pk) if table else game.seq
                if seat.pk in known and known[seat.pk].seq == seq:
                    by_seat[seat.pk] = known[seat.pk]
                else:
                    moved[seat.pk] = game.copy()
                    moved[seat.pk].seq = seq
    starts = {game.pk: known[seat_id] for seat_id, game in moved.items() if seat_id in known}
    replayed = states.replayed(list(moved.values()), starts)
    return by_seat | {seat_id: state for seat_id, (_, state) in zip(moved, replayed, strict=True)}


def _names(room: RaceStandings, earlier: Layout | None) -> list[str]:
    """Working them out costs as much as the rest of a frame."""
    if earlier and earlier.standings is room:
        return earlier.names
    return [racer.seat.public_name for racer in room.racers]


def _shows_its_game(seat: Seat, game: Game) -> bool:
    """A stand-in's game is over already, so it would give away what is still to come."""
    if seat.is_stand_in:
        return not seat.level and seat.race.finished_at is not None and game.is_public
    return True


def _layout(
    room: RaceStandings, names: list[str], row: SharedTable | None, by_seat: Mapping[int, State]
) -> Layout:
    found = {}
    for seat, *_ in room.racers if room.race.is_dealt else ():
        if state := by_seat.get(seat.pk) or _bots_state(seat) or _deleted_players_state(seat):
            found[seat.pk] = state
    return Layout(room, names, row.position if row else None, found)


def _bots_state(seat: Seat) -> State | None:
    """Where a bot in a race has got to, by the race's clock."""
    race = seat.race
    if not (seat.level and seat.game and race.starts_at):
        return None
    ms = race.seconds * 1000
    if not race.finished_at:
        ms = min(ms, (timezone.now() - race.starts_at) // timedelta(milliseconds=1))
    timeline = _timeline(stored_game(seat.game))
    return timeline[max(bisect_right(timeline, ms, key=lambda each: each[0]) - 1, 0)][1]


def _deleted_players_state(seat: Seat) -> State | None:
    if seat.log is None:
        return None
    log = bytes(seat.log)
    return _last_state(StoredGame(seat.deck, seat.race.seat_rules, log, entry_count(log)))


# Each is asked for again with every frame.
_timeline = lru_cache(maxsize=32)(timeline_of)


@lru_cache(maxsize=32)
def _last_state(game: StoredGame) -> State:
    return run_by_length(game.seq, last_state, game)

"""Plays for the bots at shared tables, through the writer like anyone.

All that it keeps can be found again, so a restart costs a bot one pause. Every process knows of
every bot, and the first to move for one goes on doing so. The others see its `seq` advance, and
stand by. If two do send the same `seq`, the writer takes only one.
"""

import contextlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from games.common.background import Chore
from games.engine import IllegalMoveError, Move, State, Status, Table
from games.models import Game, Race, Seat
from games.play.queries import states
from games.play.queries.tables import tables_of
from games.play.services import writer
from games.play.services.bots import STRENGTHS
from games.play.services.moves import PendingMove
from games.races.rules.bot_pace import Bot, plan
from games.solver.verdicts import Difficulty

MOST_AT_ONCE = 100  # bots, in one run. The longest overdue go first
STANDBY = timedelta(seconds=5)
_BETWEEN_SEARCHES = timedelta(seconds=1)


@dataclass
class _Turn:
    """A bot, and what it does next."""

    bot: Bot
    game_id: int
    player_id: int
    race_id: int
    ends_at: datetime
    due_at: datetime
    seq: int  # of its game, when this process last looked
    state: State | None = None  # at that seq, unless it is yet to be loaded
    move: Move | None = None

    def start_again(self, at: datetime, seq: int) -> None:
        self.due_at, self.seq, self.state, self.move = at, seq, None, None


class TableBots:
    def __init__(self) -> None:
        self._turns: dict[int, _Turn] = {}  # by game id
        self._searched_at: datetime | None = None

    def play(self) -> datetime | None:
        """Makes the moves that are due, and returns when it should next be called."""
        now = timezone.now()
        if not (self._turns and self._searched_at) or now >= self._searched_at + _BETWEEN_SEARCHES:
            self._find_bots(now)
        due = [turn for turn in self._turns.values() if turn.due_at <= now]
        if due:
            self._take_turns(sorted(due, key=lambda turn: turn.due_at)[:MOST_AT_ONCE], now)
        if not self._turns:
            return None
        # A time in the past would tell the scheduler that the work could not be done.
        soonest = max(min(turn.due_at for turn in self._turns.values()), timezone.now())
        return min(soonest, now + _BETWEEN_SEARCHES)

    def _find_bots(self, now: datetime) -> None:
        running = Race.objects.filter(due_at__gt=now).exclude(format=Race.Format.RACE)
        playing = Seat.objects.filter(race__in=running, game__status=Status.PLAYING)
        seats = dict(playing.exclude(level="").values_list("game", "race"))
        self._turns = {key: turn for key, turn in self._turns.items() if key in seats}
        if new := {race_id for game_id, race_id in seats.items() if game_id not in self._turns}:
            self._turns = _turns_at(new, now) | self._turns
        self._searched_at = now

    def _take_turns(self, due: Sequence[_Turn], now: datetime) -> None:
        rows = tables_of({turn.race_id for turn in due})
        tables = {race_id: row.position for race_id, row in rows.items()}
        own = []
        for turn in due:
            table, seat = tables.get(turn.race_id), turn.bot.seat
            if table is None or table.awaited[seat] == frozenset() or now >= turn.ends_at:
                del self._turns[turn.game_id]
            elif (seq := rows[turn.race_id].seq_of(turn.game_id)) != turn.seq:
                turn.start_again(now + STANDBY, seq)
            else:
                own.append(turn)
        _load(own)
        moves = []
        for turn in own:
            tables[turn.race_id], move = _take_turn(turn, tables[turn.race_id], now)
            moves += [move] if move else []
        for move, outcome in zip(moves, writer.play_together(moves), strict=True):
            if isinstance(outcome, Exception):  # mostly, someone has only just taken the place
                turn = self._turns[move.game_id]
                turn.start_again(turn.due_at, move.seq - 1)


def _turns_at(race_ids: set[int], now: datetime) -> dict[int, _Turn]:
    """A turn for each bot that is playing at those tables."""
    by_race = defaultdict(list)
    for seat in Seat.objects.filter(race__in=race_ids).select_related("game").order_by("pk"):
        by_race[seat.race_id].append(seat)
    turns = {}
    for race_id, seats in by_race.items():
        people = [index for index, seat in enumerate(seats) if not seat.level]
        for index, seat in enumerate(seats):
            if seat.level and (game := seat.game) and game.deadline and not game.is_over:
                level = Difficulty(seat.level)
                bot = Bot(index, level, STRENGTHS[level].seconds_a_move, people, seed=game.pk)
                ids = game.pk, game.player_id, race_id
                turns[game.pk] = _Turn(bot, *ids, game.deadline, due_at=now, seq=game.seq)
    return turns


def _load(turns: Sequence[_Turn]) -> None:
    """Finds the states that are missing. A damaged game's turn is left without one."""
    missing = {turn.game_id: turn for turn in turns if turn.state is None}
    for found in states.undamaged(list(Game.objects.filter(pk__in=missing))):
        if found.state.seq == missing[found.game.pk].seq:
            missing[found.game.pk].state = found.state
            states.remember(found)  # or the writer would have to read its whole batch


def _take_turn(turn: _Turn, table: Table, now: datetime) -> tuple[Table, PendingMove | None]:
    """Plays the planned move in memory, unless another was quicker, and plans the next."""
    if turn.state is None:
        turn.start_again(now + STANDBY, turn.seq)
        return table, None
    pending = None
    if turn.move:
        with contextlib.suppress(IllegalMoveError):
            table, turn.state = table.play(turn.bot.seat, turn.state, turn.move)
            turn.seq = turn.state.seq
            pending = PendingMove(turn.game_id, turn.player_id, turn.seq, turn.move, via_api=True)
    seconds, turn.move = plan(turn.bot, turn.state, table, (turn.ends_at - now).total_seconds())
    turn.due_at = now + timedelta(seconds=seconds)
    return table, pending


bot_player = Chore("table bots", TableBots().play, pause=0.05)

"""Sums up a player's games, one at a time in the order that they ended, in constant memory."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from games.engine import Scoring
from games.models import Kind
from games.progress.rules.feats import FEATS
from games.progress.rules.results import Result
from games.progress.rules.shelf import Shelf
from games.progress.rules.trophies import Measure

LOSSES_REMEMBERED = 20  # for a comeback
_FEWEST_MOVES_LOST = 20  # or starting a deal over would make its win a comeback
_YEAR = timedelta(days=365)


class Options(NamedTuple):
    """Bests are among games that share these, as in the statistics."""

    draw: int
    scoring: str
    max_recycles: int | None


class Bests(NamedTuple):
    """Of wins. Each may be from a different game."""

    ms: int
    score: int
    moves: int


class Checksum(NamedTuple):
    """Tells one set of games from another. The database can work it out without sending a row."""

    games: int = 0
    ids: int = 0
    ms: int = 0


@dataclass
class Career:
    shelf: Shelf = field(default_factory=Shelf)
    bests: dict[Options, Bests] = field(default_factory=dict)
    best_run: int = 0
    checksum: Checksum = field(default_factory=Checksum)
    ended_at: datetime | None = None  # of the last game
    # What the last game had to beat, if it was a win in the statistics.
    bests_before: Bests | None = None
    best_run_before: int = 0
    _first_win_at: datetime | None = None
    _lost_decks: tuple[int, ...] = ()  # as hashes, the latest last

    @property
    def run(self) -> int:
        return self.shelf.counts[Measure.RUN]

    def copy(self) -> Self:
        return replace(self, shelf=self.shelf.copy(), bests=dict(self.bests))

    def add(self, result: Result) -> None:
        games, ids, ms = self.checksum
        self.checksum = Checksum(games + 1, ids + result.pk, ms + result.ms)
        self.ended_at = result.ended_at
        if not result.is_won and result.moves >= _FEWEST_MOVES_LOST:
            self._lost_decks = (*self._lost_decks, hash(result.deck))[-LOSSES_REMEMBERED:]
        if result.is_won and not result.is_taken_over:
            self._add_any_win(result)
        if result.is_dealt:
            self._add_dealt(result)
        if result.is_in_statistics:
            self._add_to_records(result)

    def _add_any_win(self, win: Result) -> None:
        self.shelf.award("first_win", win.pk)
        self._first_win_at = self._first_win_at or win.ended_at
        if win.ended_at - self._first_win_at >= _YEAR:
            self.shelf.award("anniversary", win.pk)
        if hash(win.deck) in self._lost_decks:
            self.shelf.award("comeback", win.pk)
        if win.kind == Kind.DAILY:
            self.shelf.award("first_daily", win.pk)

    def _add_dealt(self, result: Result) -> None:
        shelf = self.shelf
        shelf.add(Measure.CARDS_HOME, result.home, result.pk)
        if result.scoring == Scoring.VEGAS and result.score > 0:
            shelf.award("vegas_profit", result.pk)
        if result.is_won:
            for key, is_achieved in FEATS.items():
                if key not in shelf.earned and is_achieved(result):
                    shelf.award(key, result.pk)

    def _add_to_records(self, result: Result) -> None:
        self.shelf.count(Measure.RUN, self.run + 1 if result.is_won else 0, result.pk)
        if not result.is_won:
            return
        self.shelf.add(Measure.WINS, 1, result.pk)
        self.best_run_before, self.best_run = self.best_run, max(self.best_run, self.run)
        options = Options(result.draw, result.scoring, result.max_recycles)
        self.bests_before = self.bests.get(options)
        ms, score, moves = self.bests_before or (result.ms, result.score, result.moves)
        self.bests[options] = Bests(
            min(ms, result.ms), max(score, result.score), min(moves, result.moves)
        )

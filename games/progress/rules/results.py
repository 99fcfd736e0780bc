"""An ended game as trophies see it, and how far each part of it can be trusted."""

from collections.abc import Iterator
from datetime import datetime
from math import ceil
from typing import NamedTuple

from games.engine import Action, Scoring, Status, default_max_recycles
from games.models.game import FRESH_SOURCES, Kind, Source
from games.play.rules.packing import entry_count, unpack

_CARDS_IN_THE_STOCK = 24
# A position that is taken over is logged with no time on the clock. A person's first few moves
# can be too, if they reach the server together.
_FEWEST_TAKEN_OVER = 10


class Result(NamedTuple):
    """The fields are a game's, and then its packed log."""

    pk: int
    ended_at: datetime
    kind: str
    source: str
    difficulty: str
    deck: str
    draw: int
    scoring: str
    max_recycles: int | None
    status: str
    score: int
    moves: int
    ms: int
    home: int
    hints: int
    via_api: bool
    log: bytes | None  # a win's, unless it was too damaged to pack

    @property
    def is_won(self) -> bool:
        return self.status == Status.WON

    @property
    def is_in_statistics(self) -> bool:
        """The server dealt it in secret, timed it, and would have stored a loss too."""
        return self.source in FRESH_SOURCES

    @property
    def is_dealt(self) -> bool:
        """Whether the player was dealt the cards, and did not choose them or know them already.
        That is taken on trust of an offline game, whose moves the server has checked."""
        return self.is_in_statistics or self.kind == Kind.OFFLINE

    @property
    def is_unaided(self) -> bool:
        """A program may have had any help, so its games are not."""
        return not (self.hints or self.via_api)

    @property
    def is_taken_over(self) -> bool:
        """Whether it began from a position in another game."""
        if self.kind != Kind.SOLO or self.source not in (Source.PRACTICE, Source.NUMBERED):
            return False
        last = unpack(self.log or b"", _FEWEST_TAKEN_OVER - 1, _FEWEST_TAKEN_OVER)
        return any(ms == 0 for _, _, ms in last)

    @property
    def has_extra_passes(self) -> bool:
        usual = default_max_recycles(self.draw, Scoring(self.scoring))
        return usual is not None and (self.max_recycles is None or self.max_recycles > usual)

    @property
    def has_no_undo(self) -> bool:
        return bool(self.log) and Action.UNDO not in self._moves()

    @property
    def is_one_pass(self) -> bool:
        """The first pass always takes the same number of draws, so this needs no replay."""
        one_pass, draws = ceil(_CARDS_IN_THE_STOCK / self.draw), 0
        path: list[bool] = []  # whether each move that stands is a draw
        for move in self._moves():
            if move == Action.UNDO:
                draws -= bool(path) and path.pop()
            else:
                path.append(move == Action.DRAW)
                draws += path[-1]
            if draws > one_pass:
                return False
        return bool(self.log)

    def _moves(self) -> Iterator[str]:
        log = self.log or b""
        return (move for _, move, _ in unpack(log, 0, entry_count(log)))

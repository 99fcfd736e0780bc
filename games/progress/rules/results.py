"""An ended game as trophies see it, and how far each part of it can be trusted."""

from datetime import datetime
from math import ceil
from typing import NamedTuple

from games.engine import Action, Scoring, Status, default_max_recycles
from games.models.game import FRESH_SOURCES, Kind, Source
from games.play.rules.packing import unpack, unpack_moves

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
        return self.log is not None and Action.UNDO not in unpack_moves(self.log)

    @property
    def is_one_pass(self) -> bool:
        """The first pass always takes the same number of draws, so this needs no replay. Draws
        that were undone do not count, unless they went into a second pass."""
        moves, one_pass = unpack_moves(self.log or b""), ceil(_CARDS_IN_THE_STOCK / self.draw)
        if not moves or moves.count(Action.DRAW) - moves.count(Action.UNDO) > one_pass:
            return False
        draws = [0]  # so far, after each move that stands
        for move in moves:
            if move != Action.UNDO:
                draws.append(draws[-1] + (move == Action.DRAW))
            elif len(draws) > 1:
                draws.pop()
            if draws[-1] > one_pass:
                return False
        return True

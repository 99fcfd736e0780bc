"""A stand-in's progress. It needs no Django, so a worker process can work it out."""

from typing import NamedTuple

from games.engine import State, parse_deck, parse_move
from games.play.rules.packing import unpack
from games.play.rules.replaying import StoredGame

MOST_STEPS = 300  # every look at a race reads them all


class Progress(NamedTuple):
    ms: int
    status: str
    home: int
    down: int
    score: int


def track_of(game: StoredGame, until_ms: int) -> list[Progress]:
    """The progress after each move that changed it. Of too many, an even sample and the last."""
    state = State.start(parse_deck(game.deck), game.rules)
    track: list[Progress] = []
    for _, move, ms in unpack(game.log, 0, game.seq):
        if ms > until_ms:
            break
        state = state.play(parse_move(move))
        board = state.board
        progress = Progress(ms, state.status.value, board.home, board.face_down, state.score)
        if not track or progress[1:] != track[-1][1:]:
            track.append(progress)
    stride = 1 + (len(track) - 1) // MOST_STEPS if track else 1
    return track[::-stride][::-1]

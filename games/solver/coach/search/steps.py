"""Converts a plan's moves to the engine's, adding the draws, columns and crossings."""

from collections.abc import Sequence

from games.engine import Action, CardMove, Move, Sight, step
from games.solver.judgement import DRAW
from games.solver.masks import ALL, MASK
from games.solver.spelling import next_step


def steps_of(moves: Sequence[int], sight: Sight) -> tuple[Move, ...]:
    board, unseen = sight.filled(), set(sight.unseen)
    pending, steps = list(moves), []
    while pending:
        move = Action.DRAW if pending[0] == DRAW else next_step(board, pending[0], pending[1:])
        board, _, shown = step(board, move, sight.rules)
        steps.append(move)
        if isinstance(move, CardMove) and MASK[move.card] == pending[0] & ALL:
            del pending[0]
        elif unseen.intersection(shown):
            break
    return tuple(steps)

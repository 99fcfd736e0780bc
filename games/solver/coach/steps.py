"""Converts a plan to engine moves.

With a free stock (draw 1, unlimited recycles) it plays the plan's cards and safe cards as the draws
turn them up, since coming back for each would cost a pass and its points. It plays no others: even
a card whose twin needs no place covers another, which loses about one win in a hundred.
"""

from games.engine import Action, Board, CardMove, Move, Rules, Sight, step
from games.solver.coach.plans import Plan
from games.solver.judgement import DRAW
from games.solver.masks import ALL, MASK
from games.solver.position import HOME, Layout, Position, encode, legal_moves, play
from games.solver.pruning import safe_cards
from games.solver.spelling import next_step


def steps_of(plan: Plan, sight: Sight) -> tuple[Move, ...]:
    board, rules, unseen = sight.filled(), sight.rules, set(sight.unseen)
    has_free_stock = rules.draw == 1 and rules.max_recycles is None
    pending, steps = list(plan.moves), []
    while pending:
        move = Action.DRAW if pending[0] == DRAW else next_step(board, pending[0], pending[1:])
        if (
            move is Action.DRAW
            and has_free_stock
            and (sooner := _with_waste_top_first(board, rules, pending))
        ):
            pending = sooner
            continue
        board, _, shown = step(board, move, rules)
        steps.append(move)
        if isinstance(move, CardMove) and MASK[move.card] == pending[0] & ALL:
            del pending[0]
        elif unseen.intersection(shown):
            break
    return tuple(steps)


def _with_waste_top_first(board: Board, rules: Rules, pending: list[int]) -> list[int] | None:
    """The plan with a move of the waste's top card put first, if there is such a plan."""
    if not board.waste:
        return None
    top = board.waste[-1]
    if not board.can_go_home(top) and not any(column.takes(top) for column in board.tableau):
        return None
    card, (layout, position) = MASK[top], encode(board, rules)
    planned = [move for move in pending if move != DRAW and move & ALL == card]
    if planned:
        sooner = [planned[0], *pending]
        del sooner[sooner.index(planned[0], 1)]
    elif card & safe_cards(position.home, rules.allows_take_backs):
        sooner = [card | HOME, *pending]
    else:
        return None
    return sooner if _is_playable(layout, position, sooner) else None


def _is_playable(layout: Layout, position: Position, moves: list[int]) -> bool:
    for move in moves:
        if move == DRAW:
            break
        to_home, to_tableau = legal_moves(layout, position, position.stock)
        if not move & (to_home if move & HOME else to_tableau):
            return False
        position = play(layout, position, move)
    return True

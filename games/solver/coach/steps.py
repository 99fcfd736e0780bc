"""Converts a plan to engine moves. In a free stock it also plays cards as the draws pass them, if
that is harmless, since coming back for each would cost a pass and its points."""

from games.engine import UNSEEN, Action, Board, CardMove, Move, Rules, Sight, step
from games.solver.coach.plans import Plan
from games.solver.judgement import DRAW
from games.solver.masks import ALL, KINGS, MASK, parents, twins
from games.solver.position import HOME, Layout, Position, encode, legal_moves, play, uncovered
from games.solver.pruning import safe_cards
from games.solver.spelling import next_step


def steps_of(plan: Plan, sight: Sight) -> tuple[Move, ...]:
    board, rules, unseen = sight.filled(), sight.rules, set(sight.unseen)
    has_free_stock = rules.draw == 1 and rules.max_recycles is None
    pending, steps = list(plan.moves), []
    while pending:
        move = Action.DRAW if pending[0] == DRAW else next_step(board, pending[0], pending[1:])
        if move is Action.DRAW and has_free_stock and (sooner := _in_passing(board, rules, pending)):
            pending = sooner
            continue
        board, _, shown = step(board, move, rules)
        steps.append(move)
        if isinstance(move, CardMove) and MASK[move.card] == pending[0] & ALL:
            del pending[0]
        elif unseen.intersection(shown):
            break
    return tuple(steps)


def _in_passing(board: Board, rules: Rules, pending: list[int]) -> list[int] | None:
    """The plan with a move of the waste's top card put first, if there is such a plan."""
    if not board.waste:
        return None
    top = board.waste[-1]
    if not board.can_go_home(top) and not any(column.takes(top) for column in board.tableau):
        return None
    card, (layout, position) = MASK[top], encode(board, rules)
    planned = [move for move in pending if move != DRAW and move & ALL == card]
    for move in planned[:1] or _harmless_moves(position, card, rules):
        sooner = [move, *pending]
        if planned:
            del sooner[sooner.index(move, 1)]
        if _is_playable(layout, position, sooner):
            return sooner
    return None


def _harmless_moves(position: Position, card: int, rules: Rules) -> list[int]:
    """Home if it is safe there. To the tableau if its twin needs no place, or if it makes one for
    a base."""
    home, _, _, bases, placed, _, _ = position
    moves = [card | HOME] if card & safe_cards(home, rules.allows_take_backs) else []
    is_wanted = card & parents(bases) & ~uncovered(bases | placed, placed)
    if not card & KINGS and (twins(card) & (home | placed) or (is_wanted and not twins(card) & bases)):
        moves.append(card)
    return moves


def _is_playable(layout: Layout, position: Position, moves: list[int]) -> bool:
    for move in moves:
        if move == DRAW:
            break
        to_home, to_tableau = legal_moves(layout, position, position.stock)
        if not move & (to_home if move & HOME else to_tableau):
            return False
        position = play(layout, position, move)
    return True

"""The blind player, which uses only the cards it has seen.

It plays for the bots, grades deals, and gives the hint when the solver has no verdict.
"""

from games.engine import Action, Board, Deck, Move, Rules, State, deal
from games.engine.board import Column
from games.solver.compiling import compiled, inlined
from games.solver.judgement import DRAW, GIVE_UP, choose
from games.solver.masks import ALL, count, index, mask_of
from games.solver.position import Layout, Position, encode, place_in_stock, play
from games.solver.spelling import next_step
from games.solver.verdicts import Difficulty

PLAYOUTS = 200
_SEED_LIMIT = 1 << 63


def blind_move(state: State, seed: int = 0) -> Move | None:
    """The player's next move, or None when it gives up. Repeated calls never loop forever."""
    if state.is_over:
        return None
    board = _as_seen(state)
    seen = mask_of(state.seen.union(board.waste))
    move = choose(*encode(board, state.rules), seen, seed % _SEED_LIMIT)
    if move == GIVE_UP:
        return None
    return Action.DRAW if move == DRAW else next_step(board, move)


def blind_game(deck: Deck, rules: Rules, seed: int) -> tuple[Move, ...]:
    """The player's moves from the deal until it wins or gives up."""
    state, moves = State.start(deck, rules), []
    while (move := blind_move(state, seed)) is not None:
        state = state.play(move)
        moves.append(move)
    return tuple(moves)


def win_share(deck: Deck, rules: Rules, playouts: int = PLAYOUTS) -> float:
    """The fraction of the seeds in `range(playouts)` with which `blind_game` wins."""
    return _wins(*encode(deal(deck), rules), playouts) / playouts


def grade(deck: Deck, rules: Rules) -> Difficulty:
    """How hard a winnable deal is. Hard means that no playout wins, so a lost deal is hard too."""
    share = win_share(deck, rules)
    # Draw 1 with three or more recycles is far easier to win, so its threshold is higher.
    is_forgiving = rules.draw == 1 and rules.allows_recycle(2)
    if share >= (0.9 if is_forgiving else 0.25):
        return Difficulty.EASY
    return Difficulty.MEDIUM if share else Difficulty.HARD


def _as_seen(state: State) -> Board:
    """The board with its hidden cards sorted, so that their real places cannot affect a move."""
    board = state.board
    unseen = {card for card in board.stock if card not in state.seen}
    hidden = iter(sorted(unseen.union(*(column.down for column in board.tableau))))
    return board._replace(
        tableau=tuple(Column(tuple(next(hidden) for _ in down), up) for down, up in board.tableau),
        stock=tuple(next(hidden) if card in unseen else card for card in board.stock),
    )


@compiled
def _wins(layout: Layout, start: Position, playouts: int) -> int:
    """Counts the seeds that win. Plays as `blind_game` does, but skips the engine for speed."""
    wins = 0
    for seed in range(playouts):
        position, seen, shown = start, 0, 0  # `shown` counts the stock cards turned so far
        while True:
            move = choose(layout, position, seen, seed)
            if move == GIVE_UP:
                break
            if move == DRAW or _needs_draws(layout, position, move & ALL):
                position = _draw(layout, position)
                shown = max(shown, position.waste + count(start.stock ^ position.stock))
                seen = layout.up_to[index(layout.order[shown - 1])]
            else:
                position = play(layout, position, move)
        wins += position.home == ALL
    return wins


@inlined
def _needs_draws(layout: Layout, position: Position, card: int) -> bool:
    """Whether the card is in the stock, or under the top of the waste."""
    in_stock = card & position.stock != 0
    return in_stock and place_in_stock(layout, position.stock, card) != position.waste


@inlined
def _draw(layout: Layout, position: Position) -> Position:
    home, stock, down, bases, placed, waste, recycles = position
    if waste == count(stock):
        waste, recycles = 0, recycles - layout.limits_recycles
    else:
        waste = min(waste + layout.draw, count(stock))
    return Position(home, stock, down, bases, placed, waste, recycles)

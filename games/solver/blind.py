"""The blind player, which uses only the cards it has seen.

It plays for the bots, grades deals, and gives the hint when the solver has no verdict.
"""

from games.engine import Action, Deck, Move, Rules, Sight, State, deal
from games.solver.compiling import compiled, inlined
from games.solver.judgement import DRAW, GIVE_UP, NOISE, choose
from games.solver.masks import ALL, count, index, mask_of
from games.solver.position import Layout, Position, drawn, encode, place_in_stock, play
from games.solver.spelling import next_step
from games.solver.verdicts import Difficulty

PLAYOUTS = 200
_SEED_LIMIT = 1 << 63


def blind_move(state: State, seed: int = 0, noise: int = NOISE) -> Move | None:
    """The player's next move, or None when it gives up. Repeated calls never loop forever."""
    return None if state.is_over else blind_choice(Sight.of(state), seed, noise)


def blind_choice(sight: Sight, seed: int = 0, noise: int = NOISE) -> Move | None:
    board, seen = sight.filled(), ALL ^ mask_of(sight.unseen)
    move = choose(*encode(board, sight.rules), seen, seed % _SEED_LIMIT, noise)
    if move == GIVE_UP:
        return None
    return Action.DRAW if move == DRAW else next_step(board, move)


def blind_game(deck: Deck, rules: Rules, seed: int, noise: int = NOISE) -> tuple[Move, ...]:
    """The player's moves from the deal until it wins or gives up."""
    state, moves = State.start(deck, rules), []
    while (move := blind_move(state, seed, noise)) is not None:
        state = state.play(move)
        moves.append(move)
    return tuple(moves)


def win_share(
    deck: Deck, rules: Rules, playouts: int = PLAYOUTS, noise: int = NOISE, first_seed: int = 0
) -> float:
    """The fraction of `playouts` seeds in a row with which `blind_game` wins."""
    return _wins(*encode(deal(deck), rules), first_seed, playouts, noise) / playouts


def grade(deck: Deck, rules: Rules) -> Difficulty:
    """How hard a winnable deal is. Hard means that no playout wins, so a lost deal is hard too."""
    share = win_share(deck, rules)
    # Draw 1 with three or more recycles is far easier to win, so its threshold is higher.
    is_forgiving = rules.draw == 1 and rules.allows_recycle(2)
    if share >= (0.9 if is_forgiving else 0.25):
        return Difficulty.EASY
    return Difficulty.MEDIUM if share else Difficulty.HARD


@compiled
def _wins(layout: Layout, start: Position, first_seed: int, playouts: int, noise: int) -> int:
    """Counts the seeds that win. Plays as `blind_game` does, but skips the engine for speed."""
    wins = 0
    for seed in range(first_seed, first_seed + playouts):
        wins += _playout(layout, start, seed, noise) == ALL
    return wins


@inlined
def _playout(layout: Layout, position: Position, seed: int, noise: int) -> int:
    """The cards that end up home."""
    seen = 0
    while True:
        shown = position.waste + len(layout.order) - count(position.stock)
        if shown:
            seen |= layout.up_to[index(layout.order[shown - 1])]
        move = choose(layout, position, seen, seed, noise)
        if move == GIVE_UP:
            return position.home
        if move == DRAW or _needs_draws(layout, position, move & ALL):
            position = drawn(layout, position)
        else:
            position = play(layout, position, move)


@inlined
def _needs_draws(layout: Layout, position: Position, card: int) -> bool:
    """Whether the card is in the stock, or under the top of the waste."""
    in_stock = card & position.stock != 0
    return in_stock and place_in_stock(layout, position.stock, card) != position.waste

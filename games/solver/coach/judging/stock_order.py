"""What taking a card does, in draw 3, to the cards that come up as the stock is drawn."""

from dataclasses import replace

from games.engine import UNSEEN, Card, CardMove, Sight, step
from games.engine.steps import next_pass
from games.solver.coach.judging.decisions import Judge


def put_out_of_step(sight: Sight, move: CardMove) -> list[Card]:
    """The cards that the move takes out of the next pass. Any that is unseen is UNSEEN."""
    before = sight.filled()
    kept = {move.card, *next_pass(step(before, move, sight.rules).board, sight.rules)}
    lost = [card for card in next_pass(before, sight.rules) if card not in kept]
    return [card if card in sight.board.stock else UNSEEN for card in lost]


def loss_in_draw_1(sight: Sight, move: CardMove, judge: Judge) -> float:
    """What taking the card would lose if the order of the stock played no part."""
    before = replace(sight, rules=replace(sight.rules, draw=1))
    return judge.best_line(before).chance - judge.best_line(_after(before, move)).chance


def regained_by(
    cards: list[Card], sight: Sight, move: CardMove, judge: Judge
) -> list[tuple[float, Card]]:
    """For each card, how much higher the chance after the move would be if it were put back in
    step, by changing places with the card after it."""
    after = _after(sight, move)
    mended = {card: each for card in cards if (each := _put_in_step(card, after))}
    chance = judge.best_line(after).chance if mended else 0
    gains = {card: judge.best_line(each).chance - chance for card, each in mended.items()}
    return [(gains.get(card, 0), card) for card in cards]


def _put_in_step(card: Card, sight: Sight) -> Sight | None:
    """None if the card after it is unseen."""
    stock = list(sight.board.stock)
    index = stock.index(card)
    if UNSEEN in stock[index : index + 2]:
        return None
    stock[index : index + 2] = reversed(stock[index : index + 2])
    return replace(sight, board=sight.board._replace(stock=tuple(stock)))


def _after(sight: Sight, move: CardMove) -> Sight:
    """For a move from the waste, which shows no card."""
    return replace(sight, board=step(sight.board, move, sight.rules).board, can_finish=False)

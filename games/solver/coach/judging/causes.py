"""What a mistaken move did, as a theme and one sentence.

Each sentence is a fact of the seen position. A move often does several things, so the one that is
named is, in this order: what stops the coach's plan; the order of the stock, if the move would
lose little in draw 1; what it does to the columns.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine import CARDS, UNSEEN, Action, Board, Card, CardMove, Move, Sight, step
from games.engine.cards import KING, RANK, SUIT, fits_on, is_red, show
from games.engine.errors import Phrase, gettext_noop
from games.engine.steps import next_pass, this_pass
from games.solver.coach.judging.decisions import Judge
from games.solver.coach.judging.stock_order import loss_in_draw_1, put_out_of_step, regained_by
from games.solver.coach.judging.themes import Theme
from games.solver.coach.wording.lines import card_moves, turns_a_card

# The share of a loss that a counterfactual must account for. It is low because chances are higher
# in draw 1, and so differ less.
_TELLING_SHARE = 1 / 3
_NEAR_HOME = 5  # steps. A card that is further away loses nothing by being covered


class Harm(StrEnum):
    """A member's value is its English sentence, which is also its message id for translation."""

    NO_PARENT = gettext_noop("{card} goes home while {other} still needs a card to move onto.")
    NO_PARENT_HIDDEN = gettext_noop(
        "{card} goes home while a card that could lie on it is still hidden."
    )
    NEVER_UP = gettext_noop("Taking {card} now means that {other} never comes up by drawing alone.")
    NOT_UP_AGAIN = gettext_noop(
        "Taking {card} now means that after a recycle {other} no longer comes up by drawing alone."
    )
    REORDERS = gettext_noop("Taking {card} now changes which cards come up after a recycle.")
    COLUMN_TAKEN = gettext_noop("{card} takes the only empty column, so {other} cannot have it.")
    COLUMN_TAKEN_HIDDEN = gettext_noop(
        "{card} takes the only empty column while another King is still hidden."
    )
    PLACE_TAKEN = gettext_noop("{card} takes the only place in the columns for {other}.")
    PLACE_TAKEN_HIDDEN = gettext_noop(
        "{card} takes the only place for the other card of its number and colour, "
        "which is still hidden."
    )
    COVERS = gettext_noop("{card} covers {other}, which cannot go home until {card} moves on.")
    EMPTIES = gettext_noop(
        "Moving {card} empties a column with no King waiting for it, "
        "and uses up the place on {other}."
    )
    BURIES = gettext_noop("This draw passes over {card}, and drawing alone never brings it back.")
    COSTS_A_PASS = gettext_noop(
        "This draw passes over {card}, and getting back to it uses up a recycle."
    )
    BEFORE_TURNING = gettext_noop(
        "This draw passes over {card} while {other} could still be moved to turn over a card."
    )
    RESIGNED = gettext_noop("The game was given up while it could still go on.")
    UNKNOWN = gettext_noop("This move left a lower chance, for no one simple reason.")


class Cause(NamedTuple):
    theme: Theme
    sentence: Phrase
    cards: tuple[Card, ...]  # that it speaks of, the moved one first


def cause_of(sight: Sight, move: Move, plan: Sequence[Move], loss: float, judge: Judge) -> Cause:
    """`plan` is the coach's, in place of the `move` that lost `loss`."""
    if move is Action.RESIGN:
        return _cause(Theme.GAVE_UP, Harm.RESIGNED)
    if not isinstance(move, CardMove):
        return _of_a_draw(sight, plan) or _cause(Theme.OTHER, Harm.UNKNOWN)

    planned = card_moves(plan)
    in_columns = list(_in_the_columns(sight, move, planned))
    out_of_step = put_out_of_step(sight, move)
    for cause, stops_the_plan in in_columns:
        if stops_the_plan:
            return cause
    for each in planned:
        if each.card in out_of_step:
            return _out_of_step(sight, move, each.card)
    enough = _TELLING_SHARE * loss
    if out_of_step and not (in_columns and loss_in_draw_1(sight, move, judge) >= enough):
        seen = [card for card in out_of_step if card != UNSEEN]
        gain, card = max(regained_by(seen, sight, move, judge), default=(0, UNSEEN))
        return _out_of_step(sight, move, card if gain >= enough else UNSEEN)
    return in_columns[0][0] if in_columns else _cause(Theme.OTHER, Harm.UNKNOWN, move.card)


def _cause(theme: Theme, harm: Harm, *cards: Card) -> Cause:
    names = dict(zip(("card", "other"), map(show, cards), strict=False))
    return Cause(theme, Phrase(harm.value, names), cards)


def _of_a_draw(sight: Sight, plan: Sequence[Move]) -> Cause | None:
    """Any other move can still be made after a draw, so all that it gives up is the top of the
    waste: for good, or until a recycle that may be one too many."""
    board, rules, planned = sight.board, sight.rules, card_moves(plan)
    if not board.waste or not planned:
        return None
    top, after = board.waste[-1], step(board, Action.DRAW, rules).board
    comes_back = top in this_pass(after, rules) + next_pass(after, rules)
    if comes_back and rules.max_recycles is None:
        return None
    if any(each.card == top for each in planned):
        return _cause(Theme.MISSED_MOVE, Harm.COSTS_A_PASS if comes_back else Harm.BURIES, top)
    if Action.DRAW not in plan and turns_a_card(plan[-1], board):
        return _cause(Theme.MISSED_MOVE, Harm.BEFORE_TURNING, top, planned[-1].card)
    return None


def _out_of_step(sight: Sight, move: CardMove, card: Card) -> Cause:
    if card == UNSEEN:
        return _cause(Theme.STOCK_ORDER, Harm.REORDERS, move.card)
    harm = Harm.NOT_UP_AGAIN if card in this_pass(sight.board, sight.rules) else Harm.NEVER_UP
    return _cause(Theme.STOCK_ORDER, harm, move.card, card)


def _in_the_columns(
    sight: Sight, move: CardMove, planned: list[CardMove]
) -> Iterator[tuple[Cause, bool]]:
    """The harms that the move does there, the likeliest first, and whether each stops the plan."""
    card, before = move.card, sight.board
    after = step(sight.filled(), move, sight.rules).board
    placed = [each.card for each in planned if each.column is not None]

    def neediest(cards: Iterable[Card]) -> Card | None:
        """Of those that the move leaves with no place. UNSEEN if that one is unseen."""
        stranded = [each for each in cards if not _has_place(each, after, sight)]
        stranded.sort(key=lambda each: (each not in placed, _need(each, sight)))
        return next((UNSEEN if each in sight.unseen else each for each in stranded), None)

    if move.column is None:
        lower = [each for each in CARDS if fits_on(each, card) and _steps_home(each, before) > 1]
        other = neediest(each for each in lower if each in placed or _is_waiting(each, sight))
        if other == UNSEEN:
            yield _cause(Theme.HOME_TOO_SOON, Harm.NO_PARENT_HIDDEN, card), False
        elif other:
            yield _cause(Theme.HOME_TOO_SOON, Harm.NO_PARENT, card, other), other in placed
        return

    rival = neediest(each for each in _rivals_of(card) if _is_waiting(each, sight))
    if RANK[card] == KING:
        if rival == UNSEEN:
            yield _cause(Theme.WRONG_KING, Harm.COLUMN_TAKEN_HIDDEN, card), False
        elif rival:
            yield _cause(Theme.WRONG_KING, Harm.COLUMN_TAKEN, card, rival), rival in placed
        return

    parent, is_from_stock = before.tableau[move.column].up[-1], card in before.waste
    if _empties_for_nothing(sight, after):
        yield _cause(Theme.EMPTY_COLUMN, Harm.EMPTIES, card, parent), False
    if rival == UNSEEN:
        theme = Theme.STOCK_TOO_SOON if is_from_stock else Theme.WRONG_TWIN
        yield _cause(theme, Harm.PLACE_TAKEN_HIDDEN, card), False
    elif rival:
        yield _cause(Theme.WRONG_TWIN, Harm.PLACE_TAKEN, card, rival), rival in placed
    is_planned = CardMove(parent, None) in planned
    can_leave = _has_place(card, after, sight) or after.can_go_home(card)
    if not can_leave and (is_planned or _steps_home(parent, before) <= _NEAR_HOME):
        yield _cause(Theme.BLOCKED_CARD, Harm.COVERS, card, parent), is_planned


def _rivals_of(card: Card) -> list[Card]:
    """The other cards that fit wherever it does."""
    alike = (each for each in CARDS if RANK[each] == RANK[card] and each != card)
    return [each for each in alike if RANK[card] == KING or is_red(each) == is_red(card)]


def _steps_home(card: Card, board: Board) -> int:
    """1 if it is the next to go there."""
    return RANK[card] - board.foundations[SUIT[card]]


def _is_waiting(card: Card, sight: Sight) -> bool:
    """Whether it has yet to find its place: it is unseen, in the stock, or a base."""
    board = sight.board
    bases = [up[0] for down, up in board.tableau if up and (down or RANK[up[0]] != KING)]
    return card in (*sight.unseen, *board.waste, *board.stock, *bases)


def _need(card: Card, sight: Sight) -> tuple[int, bool]:
    """Sorts first the card that covers most, and then one that is unseen."""
    covered = sum(len(down) for down, up in sight.board.tableau if up[:1] == (card,))
    return -covered, card not in sight.unseen


def _has_place(card: Card, after: Board, sight: Sight) -> bool:
    """A card that the move has just turned over was not known, and is no place."""
    unseen = sight.unseen
    return any(each.takes(card) for each in after.tableau if set(each.up[-1:]).isdisjoint(unseen))


def _empties_for_nothing(sight: Sight, after: Board) -> bool:
    before, now = (sum(not up for _, up in board.tableau) for board in (sight.board, after))
    kings = [card for card in CARDS if RANK[card] == KING and card not in sight.unseen]
    return now > max(before, sum(_is_waiting(king, sight) for king in kings))

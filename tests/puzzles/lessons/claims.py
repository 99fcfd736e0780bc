"""What each sentence of a lesson claims about its position, as a test through the engine."""

from itertools import accumulate

from games.engine import CARDS, Action, CardMove, step
from games.engine.cards import KING, RANK, fits_on, show
from games.engine.steps import next_pass, this_pass
from games.puzzles.rules.lessons.sentences import Teaches
from games.solver.coach.wording.sentences import Says
from scripts.check_puzzles.search import card_moves, position_of

_CODES = {show(card): card for card in CARDS}


def cards_in(phrase):
    return {name: _CODES.get(value, value) for name, value in phrase.params.items()}


def boards_along(exercise):
    def play(board, move):
        return step(board, move, exercise.rules).board

    return list(accumulate(exercise.solution, play, initial=exercise.board))


def fewest_to_turn(board, rules):
    """In card moves, or None if no line at all turns over a card."""
    layer, seen, made = [board], {position_of(board, rules)}, 0
    while layer:
        layer, made = [after for each in layer for _, after in card_moves(each, rules)], made + 1
        if any(after.face_down < board.face_down for after in layer):
            return made
        new = {position_of(after, rules): after for after in layer}
        layer = [after for position, after in new.items() if position not in seen]
        seen.update(new)
    return None


def played(exercise):
    return [move for move in exercise.solution if isinstance(move, CardMove)]


def moves_now(exercise):
    """The card moves that are open at the start, with any draws, and the board after each."""
    return dict(card_moves(exercise.board, exercise.rules))


def can_move(exercise, card):
    return any(move.card == card for move in moves_now(exercise))


def under(exercise, card):
    """How many face-down cards it lies directly on."""
    return next((len(down) for down, up in exercise.board.tableau if up[:1] == (card,)), 0)


def row(exercise):
    return exercise.board.waste + exercise.board.stock


def comes_up(exercise, card):
    board, rules = exercise.board, exercise.rules
    return card in {*this_pass(board, rules), *next_pass(board, rules)}


def goes_onto(exercise, card, other):
    """Whether the solution puts the one on the other."""
    return any(
        move.card == card
        and move.column is not None
        and board.tableau[move.column].up[-1:] == (other,)
        for board, move in zip(boards_along(exercise), exercise.solution, strict=False)
        if isinstance(move, CardMove)
    )


def gets_a_place(exercise, card):
    """Whether it has no place until a card from the stock gives it one."""
    first = played(exercise)[0].card
    is_stranded = not can_move(exercise, card)
    return is_stranded and first in row(exercise) and goes_onto(exercise, card, first)


def share_a_place(exercise, card, other):
    places = [{m.column for m in moves_now(exercise) if m.card == each} for each in (card, other)]
    return places[0] == places[1] and len(places[0]) == 1


def waiting_kings(exercise):
    return [c for c in CARDS if RANK[c] == KING and (under(exercise, c) or c in row(exercise))]


def gaps(board):
    return sum(not column.up for column in board.tableau)


def two_kings(x, card):
    first, second = waiting_kings(x)
    return gaps(x.board) == 1 and fits_on(card, first) != fits_on(card, second) and under(x, card)


def no_king(x, card, other):
    empties = any(m.card == card and gaps(b) > gaps(x.board) for m, b in moves_now(x).items())
    return empties and not waiting_kings(x) and played(x)[0].card == other


def shift(x, card, other):
    is_one_late = row(x).index(other) % 3 == 0 and row(x).index(card) < row(x).index(other)
    return (
        is_one_late and not comes_up(x, other) and [m.card for m in played(x)[:2]] == [card, other]
    )


def in_step(x, card, other):
    afters = [board for move, board in moves_now(x).items() if move.card == card]
    is_lost = afters and all(other not in next_pass(board, x.rules) for board in afters)
    return is_lost and other in next_pass(x.board, x.rules) and other in [m.card for m in played(x)]


def two_places(x, card):
    place, (first, second, third, _) = row(x).index(card), [move.card for move in played(x)]
    return place % 3 == 1 and third == card and {first, second} <= set(row(x)[:place])


def too_late(x, card, other):
    [after] = [board for move, board in moves_now(x).items() if move.card == card]
    is_later = row(x).index(card) > row(x).index(other)
    return is_later and other not in {*this_pass(after, x.rules), *next_pass(after, x.rules)}


def deepest(x):
    return under(x, played(x)[0].card) == max(len(down) for down, _ in x.board.tableau)


def only_fit(x, card):
    return len(moves_now(x)) == 1 and goes_onto(x, played(x)[0].card, card)


def take_back(x, card, other):
    return (
        not can_move(x, other)
        and boards_along(x)[1].home < x.board.home
        and goes_onto(x, other, card)
    )


def in_one_column(x, card):
    return [up[0] for _, up in boards_along(x)[-1].tableau if up] == [card]


def is_in_a_run(x, card):
    return any(card in up[:-1] for _, up in x.board.tableau)


# Each takes the exercise, and the sentence's parameters.
CLAIMS = {
    Says.MOVE_ONTO: goes_onto,
    Says.MOVE_TO_GAP: lambda x, card: played(x)[0].card == card and gaps(x.board) == 1,
    Says.MOVE_HOME: lambda x, card: played(x) == [(card, None)],
    Teaches.SEND_ALL: lambda x: gaps(boards_along(x)[-1]) == 7,
    Teaches.WON: lambda x: boards_along(x)[-1].is_won,
    Teaches.FIND_FIT: only_fit,
    Teaches.FITS: lambda x, card, other: fits_on(card, other) and goes_onto(x, card, other),
    Teaches.BUILD_ALL: in_one_column,
    Teaches.PREPARE: lambda x: x.card_moves == 2,
    Teaches.LIFT_RUN: lambda x, card, other: is_in_a_run(x, card) and goes_onto(x, card, other),
    Teaches.FIND_RUN: lambda x: is_in_a_run(x, played(x)[0].card),
    Teaches.SPLIT: lambda x, card: x.board.can_go_home(card) and is_in_a_run(x, card),
    Teaches.NO_GAP: lambda x, card: card in waiting_kings(x) and not gaps(x.board),
    Teaches.DRAW_HOME: lambda x: x.solution == (Action.DRAW, (x.board.stock[0], None)),
    Teaches.DRAW_FOR: gets_a_place,
    Teaches.RECYCLE: lambda x: not x.board.stock and boards_along(x)[-1].recycles == 1,
    Teaches.TWINS: share_a_place,
    Teaches.CHOOSE_TWIN: lambda x: under(x, played(x)[0].card),
    Teaches.STRANDS: share_a_place,
    Teaches.BOTH_TURN: lambda x, card, other: (
        share_a_place(x, card, other) and under(x, card) and under(x, other)
    ),
    Teaches.DEEPEST: deepest,
    Teaches.SHALLOWER: lambda x, card, other: under(x, other) > under(x, card),
    Teaches.NEEDED: lambda x, card, other: x.board.can_go_home(card) and goes_onto(x, other, card),
    Teaches.TAKE_BACK: take_back,
    Teaches.NO_KING: no_king,
    Teaches.KING_READY: lambda x: waiting_kings(x) == [played(x)[-1].card],
    Teaches.TWO_KINGS: two_kings,
    Teaches.CAN_WAIT: lambda x, card, other: card in row(x) and share_a_place(x, card, other),
    Teaches.KEEP_CLEAR: lambda x, card, other: (
        fits_on(card, other) and can_move(x, card) and played(x)[1:] == [(other, None)]
    ),
    Teaches.THREES: lambda x: x.draw == 3 and x.stock_row == "marked",
    Teaches.UNDERNEATH: lambda x, card, other: (
        row(x).index(card) == row(x).index(other) + 1 and can_move(x, card)
    ),
    Teaches.LAST_CALL: lambda x, card: (
        x.board.waste[-1] == card and card not in next_pass(x.board, x.rules)
    ),
    Teaches.REAL_DRAWS: lambda x: x.stock_row == "plain" and "D" in x.traps,
    Teaches.ROW: lambda x: row(x) and x.stock_row == "marked",
    Teaches.SHIFT: shift,
    Teaches.IN_STEP: in_step,
    Teaches.COUNT: lambda x: x.stock_row == "plain" and not x.board.waste,
    Teaches.TWO_PLACES: two_places,
    Teaches.TOO_LATE: too_late,
}

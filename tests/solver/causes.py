"""Checks a mistake's cause by playing moves in the real game. It takes only the sentences from the
classifier, and shares no code with it."""

import re
from contextlib import suppress

from games.engine import CARDS, Action, CardMove, IllegalMoveError, legal_steps
from games.engine.cards import RANK, SUIT, is_red, show
from games.solver.coach.judging.causes import Harm

DRAW = Action.DRAW


def fault_in(cause, before, move):
    """What is wrong with a cause of `move` from the state `before`, or None."""
    harm, named = Harm(cause.sentence.reason), re.findall(r"\w+[♣♦♥♠]", cause.sentence.words())
    themes, holds = CLAIMS[harm]
    if cause.theme not in themes.split():
        return "its theme is not the sentence's"
    if not set(cause.cards) <= before.seen:
        return "it names an unseen card"
    if harm is not Harm.UNKNOWN and set(named) != set(map(show, cause.cards)):
        return "it marks other cards than it names"
    if isinstance(move, CardMove) and cause.cards[0] != move.card:
        return "the moved card is not first"
    return None if holds(before, move, before.play(move), *cause.cards) else "it is false"


def drawing(state):
    """The state, and each that drawing alone reaches in three more passes."""
    with suppress(IllegalMoveError):
        for _ in range(80):
            yield state
            state = state.play(DRAW)


def comes_up(state, card):
    """The states in which drawing has the card on top."""
    return [each for each in drawing(state) if each.board.waste[-1:] == (card,)]


def tops_after_a_recycle(state):
    later = (each.board for each in drawing(state) if each.board.recycles > state.board.recycles)
    return {board.waste[-1] for board in later if board.waste}


def places(state, card):
    return [index for index, column in enumerate(state.board.tableau) if column.takes(card)]


def is_home(state, card):
    return state.board.foundations[SUIT[card]] >= RANK[card]


def alike(card):
    return [c for c in CARDS if c != card and (RANK[c], is_red(c)) == (RANK[card], is_red(card))]


def lower(card):
    return [c for c in CARDS if RANK[c] == RANK[card] - 1 and is_red(c) != is_red(card)]


def kings(but=None):
    return [card for card in CARDS if card[0] == "K" and card != but]


def lies_on_a_card(state, card):
    return any(card in up[1:] for _, up in state.board.tableau)


def is_waiting_king(state, king):
    covers = any(down and up[0] == king for down, up in state.board.tableau)
    return king in state.seen and (covers or king in state.board.waste + state.board.stock)


def no_parent(before, move, after, card, other):
    seen = [c for c in places(after, other) if after.board.tableau[c].up[-1] in before.seen]
    is_stranded = not (seen or is_home(before, other) or before.board.can_go_home(other))
    return is_home(after, card) and other in lower(card) and is_stranded


def no_parent_hidden(before, move, after, card):
    return is_home(after, card) and not set(lower(card)) <= before.seen


def never_up(before, move, after, card, other):
    return card in before.board.waste and comes_up(before, other) and not comes_up(after, other)


def not_up_again(before, move, after, card, other):
    lost = tops_after_a_recycle(before) - tops_after_a_recycle(after)
    return card in before.board.waste and other in lost


def reorders(before, move, after, card):
    lost = tops_after_a_recycle(before) - tops_after_a_recycle(after)
    return card in before.board.waste and lost - {card}


def takes_the_only_place(before, move, after, card, other):
    is_free = not (is_home(before, other) or lies_on_a_card(before, other))
    return is_free and places(before, other) == [move.column] and lies_in(after, card, move.column)


def lies_in(state, card, column):
    return card in state.board.tableau[column].up


def column_taken(before, move, after, card, other):
    is_taken = takes_the_only_place(before, move, after, card, other)
    return is_taken and is_waiting_king(before, other) and not places(after, other)


def column_taken_hidden(before, move, after, card):
    hidden = [king for king in kings(but=card) if king not in before.seen]
    return hidden and takes_the_only_place(before, move, after, card, hidden[0])


def place_taken(before, move, after, card, other):
    return [other] == alike(card) and takes_the_only_place(before, move, after, card, other)


def place_taken_hidden(before, move, after, card):
    [twin] = alike(card)
    return twin not in before.seen and takes_the_only_place(before, move, after, card, twin)


def covers(before, move, after, card, other):
    up = after.board.tableau[move.column].up
    return before.board.tableau[move.column].up[-1] == other == up[up.index(card) - 1]


def empties(before, move, after, card, other):
    waiting = sum(is_waiting_king(before, king) for king in kings())
    spaces_before, spaces = (len(places(state, "KC")) for state in (before, after))
    return spaces > spaces_before >= waiting and covers(before, move, after, card, other)


def passes_over(before, move, card):
    return move is DRAW and before.board.waste[-1] == card


def buries(before, move, after, card):
    return passes_over(before, move, card) and not comes_up(after, card)


def costs_a_pass(before, move, after, card):
    back = comes_up(after, card)
    is_limited = before.rules.max_recycles is not None
    is_later = back and back[0].board.recycles > before.board.recycles
    return passes_over(before, move, card) and is_limited and is_later


def before_turning(before, move, after, card, other):
    """A breadth-first search, without draws, for a move of `other` that turns over a card."""
    states, visited = [before], {before.board}
    for state in states:
        for each in legal_steps(state.board, state.rules):
            if each is not DRAW and (later := state.play(each)).board not in visited:
                visited.add(later.board)
                if later.board.face_down == before.board.face_down:
                    states.append(later)
                elif each.card == other:
                    return passes_over(before, move, card)
    return False


def resigned(before, move, after):
    return move is Action.RESIGN and not before.stuck


CLAIMS = {
    Harm.NO_PARENT: ("home_too_soon", no_parent),
    Harm.NO_PARENT_HIDDEN: ("home_too_soon", no_parent_hidden),
    Harm.NEVER_UP: ("stock_order", never_up),
    Harm.NOT_UP_AGAIN: ("stock_order", not_up_again),
    Harm.REORDERS: ("stock_order", reorders),
    Harm.COLUMN_TAKEN: ("wrong_king", column_taken),
    Harm.COLUMN_TAKEN_HIDDEN: ("wrong_king", column_taken_hidden),
    Harm.PLACE_TAKEN: ("wrong_twin", place_taken),
    Harm.PLACE_TAKEN_HIDDEN: ("wrong_twin stock_too_soon", place_taken_hidden),
    Harm.COVERS: ("blocked_card", covers),
    Harm.EMPTIES: ("empty_column", empties),
    Harm.BURIES: ("missed_move", buries),
    Harm.COSTS_A_PASS: ("missed_move", costs_a_pass),
    Harm.BEFORE_TURNING: ("missed_move", before_turning),
    Harm.RESIGNED: ("gave_up", resigned),
    Harm.UNKNOWN: ("other", lambda *_: True),
}

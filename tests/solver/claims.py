"""Reads advice as a player does, in English, and checks each claim on the real board.

It uses the engine alone, and none of the code that words a reason.
"""

import re
from functools import cached_property
from itertools import combinations, pairwise

from games.engine import CARDS, Action, CardMove, Scoring, legal_steps, step
from games.engine.cards import RANK, SUIT, fits_on, is_red, show
from games.engine.steps import can_draw

CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"
CODES = {show(card): card for card in CARDS}
MOST_POSITIONS = 1500  # in the search for a card to turn
CLAIMS = {}


def claim(*sentences):
    """Registers the check of sentences, in which X is a card, N a number and R a rank."""

    def register(check):
        for sentence in sentences:
            parts = {"X": f"({CARD})", "N": r"(\d+)", "R": "(10|[2-9JQK])"}
            pattern = re.sub(r"\b[XNR]\b", lambda m: parts[m[0]], re.escape(sentence))  # noqa: B023
            CLAIMS[sentence] = re.compile(pattern), check
        return check

    return register


def check_advice(state, plan, words):
    """Fails on a needless move, and on a sentence that is false or unknown. Lists the sentences."""
    case = Case(state, plan)
    assert {CODES[name] for name in re.findall(CARD, words)} <= state.seen
    assert state.play_all(plan[:-1]).seen == state.seen
    for index in range(len(case.moves) - 1):
        fewer = case.moves[:index] + case.moves[index + 1 :]
        assert not case.can_play(fewer), f"{case.moves[index]} is needless"
    assert not case.moves or plan[-1] == case.moves[-1]
    said = check_sentences(case, words)
    if case.recycles:
        assert any(key.startswith("This takes") for key in said), "A recycle goes unsaid"
        assert not case.price or any("cost" in key for key in said), "Its price goes unsaid"
    return said


def check_sentences(case, words):
    said = []
    for sentence in re.split(r"(?<=\.) ", words):
        found = [(key, match) for key in CLAIMS if (match := CLAIMS[key][0].fullmatch(sentence))]
        assert len(found) == 1, f"Unknown: {sentence}"
        [(key, match)] = found
        values = [int(each) if each.isdigit() else CODES.get(each, each) for each in match.groups()]
        assert CLAIMS[key][1](case, *values), f"False: {sentence}"
        said.append(key)
    return said


class Case:
    def __init__(self, state, plan):
        self.state, self.plan, self.rules, self.board = state, plan, state.rules, state.board
        self.moves = [move for move in plan if isinstance(move, CardMove)]
        self.first = self.moves[0] if self.moves else None
        self.lead = plan[: plan.index(self.first)] if self.first else plan
        self.recycles = state.play_all(plan).board.recycles - self.board.recycles

    @cached_property
    def before(self):
        return self.state.play_all(self.lead)

    @cached_property
    def after(self):
        return self.before.play(self.first)

    @property
    def draws(self):
        """Before the first card move, without recycles."""
        return len(self.lead) - (self.before.board.recycles - self.board.recycles)

    @property
    def price(self):
        made = self.board.recycles
        return -sum(map(self.rules.recycle_points, range(made, made + self.recycles)))

    @property
    def left(self):
        most = self.rules.max_recycles
        return None if most is None else most - self.board.recycles

    @property
    def is_look(self):
        return set(self.plan) == {Action.DRAW} and self.before.seen > self.state.seen

    @property
    def is_from_the_waste(self):
        return self.first.card in self.before.board.waste

    def drawn_to(self, card, board):
        """The first board that draws reach with the card on top of the waste."""
        return next((b for b in by_draws(board, self.rules) if b.waste[-1:] == (card,)), None)

    def boards_after(self, move, board):
        """To any column, if the move is to a column."""
        if move.card in board.stock + board.waste:
            board = self.drawn_to(move.card, board)
        if board is None:
            return []
        return [
            step(board, legal, self.rules).board
            for legal in legal_steps(board, self.rules)
            if isinstance(legal, CardMove)
            and (legal.card, legal.column is None) == (move.card, move.column is None)
        ]

    def can_play(self, moves, board=None):
        boards = {board or self.board}
        for move in moves:
            boards = {after for board in boards for after in self.boards_after(move, board)}
        return bool(boards)

    def is_owed(self, card, goes_home):
        """Whether it is thanks to the first move that the card can go home, or to a column."""
        for index, move in enumerate(self.moves):
            if index and move.card == card and (move.column is None) == goes_home:
                others = self.moves[1:index]
                return not any(
                    self.can_play([*some, move])
                    for size in range(index)
                    for some in combinations(others, size)
                )
        alone = [CardMove(card, None if goes_home else 0)]
        return self.can_play(alone, self.after.board) and not self.can_play(alone)


def by_draws(board, rules):
    last = board.recycles + 1
    yield board
    while can_draw(board, rules) and (board.stock or board.recycles < last):
        board = step(board, Action.DRAW, rules).board
        yield board


def places(card, board):
    return sum(column.takes(card) for column in board.tableau)


def has_a_move(card, board):
    return board.can_go_home(card) or places(card, board)


def hidden_under(card, board):
    return sum(len(down) for down, up in board.tableau if up[:1] == (card,))


def can_turn_at_once(state):
    moves = (move for move in legal_steps(state.board, state.rules) if move is not Action.DRAW)
    return any(hidden_under(move.card, state.board) for move in moves)


# What to do.


def _is_onto(case, card, other):
    column = case.first.column
    return case.first.card == card and case.before.board.tableau[column].up[-1:] == (other,)


def _is_home(case, card):
    return case.first == CardMove(card, None)


def _is_to_a_gap(case, card):
    return case.first.card == card and not case.before.board.tableau[case.first.column].up


for _place, _is in (
    ("onto X", _is_onto),
    ("to its foundation", _is_home),
    ("to an empty column", _is_to_a_gap),
):
    claim(f"Move X {_place}.")(lambda case, *cards, f=_is: not case.lead and f(case, *cards))
    claim(f"Draw once, then move X {_place}.")(
        lambda case, *cards, f=_is: case.draws == 1 and f(case, *cards)
    )
    claim(f"Draw N times, then move X {_place}.")(
        lambda case, count, *cards, f=_is: case.draws == count > 1 and f(case, *cards)
    )


@claim(
    "Draw: one card in the stock is still unseen.", "Draw: N cards in the stock are still unseen."
)
def _unseen(case, count=1):
    return (
        case.is_look and case.draws == 1 and len(set(case.board.stock) - case.state.seen) == count
    )


@claim("Draw N times, to a card that you have not seen.")
def _to_a_new_card(case, count):
    return case.is_look and case.draws == count > 1


@claim("Leave X, and draw on.")
def _leave(case, card):
    return case.is_look and case.board.waste[-1] == card and has_a_move(card, case.board)


@claim("No card in the columns could move onto it yet.")
def _not_needed(case):
    face_up = [card for column in case.board.tableau for card in column.up]
    return case.is_look and not any(fits_on(card, case.board.waste[-1]) for card in face_up)


@claim("Every card can go home from here.")
def _finish(case):
    return case.plan == (Action.AUTO_COMPLETE,) and case.before.board.is_won


@claim("No useful moves are left.")
def _stuck(case):
    return not case.plan and case.state.stuck


@claim("The coach sees no way to turn over a card.")
def _no_turn(case):
    boards, known = [case.board], {case.board}
    for board in boards:
        for move in legal_steps(board, case.rules) if len(boards) < MOST_POSITIONS else ():
            after = step(board, move, case.rules).board
            if after.face_down < board.face_down:
                return False
            if (key := after if case.left is not None else after._replace(recycles=0)) not in known:
                known.add(key)
                boards.append(after)
    return not case.plan and case.board.face_down


@claim("The coach sees no way to finish.")
def _no_finish(case):
    return not case.plan and not case.board.face_down and not case.state.can_finish


# Why.


@claim("That turns over a card.")
def _turns(case):
    return case.after.board.face_down < case.board.face_down


@claim("That turns over a card in the column that hides the most.")
def _turns_deepest(case):
    depths = sorted(len(column.down) for column in case.board.tableau)
    return hidden_under(case.first.card, case.board) == depths[-1] > depths[-2]


@claim("That makes a place for X.")
def _place(case, card):
    is_new = places(card, case.after.board) and not places(card, case.board)
    return is_new and case.is_owed(card, goes_home=False)


@claim("That empties a column for X.")
def _gap(case, card):
    return card[0] == "K" and _place(case, card)


@claim("That empties a column.")
def _empties(case):
    return [places("KS", board) for board in (case.board, case.after.board)] == [0, 1]


@claim("That empties another column.")
def _empties_another(case):
    return 0 < places("KS", case.board) < places("KS", case.after.board)


@claim("Then X and X each have a place.")
def _two_places(case, card, other):
    counts = [places(each, b) for b in (case.board, case.after.board) for each in (card, other)]
    return card != other and RANK[card] == RANK[other] and counts == [1, 1, 2, 2]


@claim("That lets X go home.")
def _lets_home(case, card):
    moved = case.first.card
    is_next = case.first.column is None and (SUIT[card], RANK[card] - 1) == (
        SUIT[moved],
        RANK[moved],
    )
    return (is_next or _lay_under(case, card)) and case.is_owed(card, goes_home=True)


def _lay_under(case, card):
    board = case.before.board
    piles = [board.waste, *(column.up for column in board.tableau)]
    return any((card, case.first.card) in pairwise(pile) for pile in piles)


@claim("That uncovers X.")
def _uncovers(case, card):
    return _lay_under(case, card)


@claim("That gets you to X without a recycle.")
def _saves_a_recycle(case, card):
    sooner, later = (case.drawn_to(card, board) for board in (case.after.board, case.board))
    return case.board.recycles == sooner.recycles < later.recycles


@claim("That changes the draws, so that X comes up.")
def _brings_up(case, card):
    return case.drawn_to(card, case.after.board) and not case.drawn_to(card, case.board)


@claim("That helps to bring up X.")
def _helps_to_bring_up(case, card):
    is_planned = card in [move.card for move in case.moves]
    is_out_of_reach = card in case.board.waste + case.board.stock and not case.drawn_to(
        card, case.board
    )
    return case.is_from_the_waste and is_planned and is_out_of_reach


@claim("No card will need to lie on it.")
def _safe(case):
    def can_do_without(card, heights):
        """Each card that fits on it is home, or can go home as soon as it would be put there."""
        return all(
            heights[SUIT[child]] >= RANK[child] - 1
            and all(heights[SUIT[c]] >= RANK[c] - 1 for c in CARDS if fits_on(c, child))
            for child in CARDS
            if fits_on(child, card)
        )

    card, heights = case.first.card, case.after.board.foundations
    are_home = all(heights[SUIT[c]] >= RANK[c] for c in CARDS if fits_on(c, card))
    return case.first.column is None and (
        can_do_without(card, heights) or (are_home and not case.rules.allows_take_backs)
    )


@claim("It is on the way to X.")
def _on_the_way(case, card):
    reached = case.drawn_to(card, case.after.board)
    return case.is_from_the_waste and reached and reached != case.after.board


@claim("Otherwise you would draw past it.")
def _passing(case):
    return case.is_from_the_waste and can_draw(case.before.board, case.rules)


@claim("That scores N points.")
def _scores(case, points):
    return case.rules.scoring == Scoring.STANDARD and case.after.score - case.before.score == points


@claim("That earns $N.")
def _earns(case, dollars):
    return case.rules.scoring == Scoring.VEGAS and case.after.score - case.before.score == dollars


@claim("That leaves one card fewer to draw through.")
def _thins(case):
    return case.is_from_the_waste


@claim("One more card has to move before X can.")
def _one_more(case, card):
    return _more(case, 1, card)


@claim("N more cards have to move before X can.")
def _more(case, count, card):
    cards = [move.card for move in case.moves]
    is_free = any(case.can_play([CardMove(card, to)], case.after.board) for to in (None, 0))
    return cards[-1] == card and len(set(cards)) == len(cards) == count + 2 and not is_free


@claim("The aim is the card under X.")
def _aim(case, card):
    return case.plan[-1].card == card and hidden_under(card, case.board)


def _wanted(case, rank, card, red):
    cards = [c for c in CARDS if show(c)[:-1] == str(rank) and is_red(c) == red]
    return (
        case.is_look
        and not set(case.board.waste[-1:]) & set(cards)
        and hidden_under(card, case.board)
        and not places(card, case.board)
        and any(fits_on(card, c) and places(c, case.board) for c in set(cards) - case.state.seen)
    )


claim("Look out for a red R, to make a place for X.")(lambda *said: _wanted(*said, red=True))
claim("Look out for a black R, to make a place for X.")(lambda *said: _wanted(*said, red=False))


# What it costs.


@claim("X could still be played.")
def _beyond_a_recycle(case, card):
    """The sentences after it are about the way to that card."""
    case.recycles = case.drawn_to(card, case.board).recycles - case.board.recycles
    return not case.plan and has_a_move(card, case.board)


@claim("This takes a recycle, which is free.", "This takes N recycles, which are free.")
def _free(case, count=1):
    return (case.recycles, case.price, case.left) == (count, 0, None)


@claim("This takes a recycle, which costs N points.", "This takes N recycles, which cost N points.")
def _paid(case, *numbers):
    return (case.recycles, case.price) == (1, *numbers)[-2:] and case.left is None


@claim("This takes your last recycle.", "This takes your last N recycles.")
def _last(case, count=1):
    return case.recycles == case.left == count


@claim(
    "This takes one of the N recycles that you have left.",
    "This takes N of the N recycles that you have left.",
)
def _some(case, *numbers):
    return (case.recycles, case.left) == (1, *numbers)[-2:] and case.recycles < case.left


@claim("That costs N points.")
def _costs(case, points):
    return case.price == points


@claim("The next recycle is free.")
def _next_is_free(case):
    return case.left is None and case.rules.recycle_points(case.board.recycles) == 0


@claim("You have one recycle left.", "You have N recycles left.")
def _left(case, count=1):
    return case.left == count


@claim("You cannot go through the stock again.")
def _last_pass(case):
    return case.left == case.before.board.recycles - case.board.recycles

"""Turns the coach's line into advice: a plan with no needless move, and a reason for it.

A reason says what to do, why (`grounds.py`), and what it costs. It names only cards that have been
seen.
"""

from collections.abc import Iterator

from games.engine import UNSEEN, Action, Board, CardMove, Move, Sight
from games.engine.cards import fits_on, is_red, show
from games.engine.errors import Phrase
from games.engine.stuck import is_stuck
from games.solver.coach.wording.grounds import Opening, ground_for, ground_for_needed, is_safe
from games.solver.coach.wording.lines import (
    Played,
    card_moves,
    first_plan,
    is_playable,
    places_for,
    trimmed,
    turns_a_card,
)
from games.solver.coach.wording.sentences import Counts, Says


def explain(line: tuple[Move, ...], sight: Sight) -> tuple[tuple[Move, ...], Phrase]:
    """The plan to advise for a line, and its reason."""
    if not line:
        plan, sentences = line, _why_nothing(sight)
    elif line[0] is Action.AUTO_COMPLETE:
        plan, sentences = line, iter([Says.FINISH.of()])
    elif not card_moves(line):
        plan, sentences = line, _why_look(len(line), sight)
    else:
        # A safe card could wait too, but a player expects to be shown it.
        if not (isinstance(line[0], CardMove) and is_safe(line[0], sight.board, sight.rules)):
            line = trimmed(line, sight)
        plan = first_plan(line, sight)
        sentences = _why_play(plan, Opening.of(line, plan, Played.at(sight)))
    return plan, Phrase("{sentences}", {"sentences": list(sentences)})


def explain_needed_move(line: tuple[Move, ...], start: Played) -> Phrase:
    """The first card move of a line that has none to spare, and what it does for the rest.
    The draws go unsaid, for a table on which the stock is laid out."""
    if not card_moves(line):
        return Says.FINISH.of()
    opening = Opening.of(line, line, start)
    sentences = _what_to_do(opening.move, 0, start.board), ground_for_needed(opening)
    return Phrase("{sentences}", {"sentences": [each for each in sentences if each]})


def _why_play(plan: tuple[Move, ...], opening: Opening) -> Iterator[Phrase]:
    start, before = opening.start.board, opening.before
    recycles = before.board.recycles - start.recycles
    yield _what_to_do(opening.move, len(before.moves) - recycles, start)
    if ground := ground_for(opening):
        yield ground
    last, almost = card_moves(plan)[-1], opening.start.then(*plan[:-1])
    is_named = last == opening.move or (ground and show(last.card) in ground.params.values())
    if turns_a_card(last, almost.board) and not is_named:
        yield Says.AIM.of(card=last.card)
    yield from _cost(opening.start, almost)


def _what_to_do(move: CardMove, draws: int, board: Board) -> Phrase:
    cards = {"card": move.card}
    if move.column is None:
        now, later = Says.MOVE_HOME, Counts.DRAW_HOME
    elif up := board.tableau[move.column].up:
        now, later, cards["other"] = Says.MOVE_ONTO, Counts.DRAW_ONTO, up[-1]
    else:
        now, later = Says.MOVE_TO_GAP, Counts.DRAW_TO_GAP
    return later.of(draws, **cards) if draws else now.of(**cards)


def _cost(start: Played, end: Played) -> Iterator[Phrase]:
    """Of the recycles between the two."""
    rules, made = start.rules, range(start.board.recycles, end.board.recycles)
    if not made:
        return
    count, points = len(made), -sum(map(rules.recycle_points, made))
    if rules.max_recycles is None:
        paid = Counts.PAID_RECYCLES.of(count, points=points)
        yield paid if points else Counts.FREE_RECYCLES.of(count)
        return
    left = rules.max_recycles - made.start
    yield (
        Counts.SOME_RECYCLES.of(count, left=left)
        if count < left
        else Counts.LAST_RECYCLES.of(count)
    )
    if points:
        yield Counts.COSTS.of(points)


def _why_look(draws: int, sight: Sight) -> Iterator[Phrase]:
    board, rules = sight.board, sight.rules
    passes_a_card = bool(board.waste) and is_playable(board.waste[-1], board)
    if draws > 1:
        yield Counts.DRAW_TO_NEW.of(draws)
    elif passes_a_card:
        top = board.waste[-1]
        yield Says.LEAVE.of(card=top)
        face_up = (card for column in board.tableau for card in column.up)
        if not board.can_go_home(top) and not any(fits_on(card, top) for card in face_up):
            yield Says.NOT_NEEDED.of()
    else:
        yield Counts.DRAW_ON.of(board.stock.count(UNSEEN))
    if wanted := next(_wanted(sight), None):
        yield wanted
    # What coming back will cost. A card is unseen only on the first pass, before any paid recycle.
    if passes_a_card:
        if rules.max_recycles is None:
            yield Says.NEXT_IS_FREE.of()
        elif rules.max_recycles:
            yield Counts.RECYCLES_LEFT.of(rules.max_recycles)
        else:
            yield Says.LAST_PASS.of()


def _wanted(sight: Sight) -> Iterator[Phrase]:
    """The unseen cards that could be played at once, and then let a card be turned over.
    None is wanted while its twin lies on top of the waste."""
    board = sight.board
    playable = [card for card in sight.unseen if places_for(card, board)]
    for down, up in sorted(board.tableau, key=lambda column: -len(column.down)):
        for card in playable if down and not places_for(up[0], board) else ():
            if fits_on(up[0], card) and not any(fits_on(up[0], top) for top in board.waste[-1:]):
                sentence = Says.WANT_RED if is_red(card) else Says.WANT_BLACK
                yield Phrase(sentence, {"rank": show(card)[:-1], "card": show(up[0])})


def _why_nothing(sight: Sight) -> Iterator[Phrase]:
    board, start = sight.board, Played.at(sight)
    if is_stuck(board, sight.rules, set(board.stock) - {UNSEEN}):
        yield Says.STUCK.of()
        return
    yield (Says.NO_TURN if board.face_down else Says.NO_FINISH).of()
    for card in board.waste + board.stock:
        reached = is_playable(card, board) and start.drawn_to(card)
        if reached and reached.board.recycles > board.recycles:
            yield Says.BEYOND_A_RECYCLE.of(card=card)
            yield from _cost(start, reached)
            return

"""Why a line starts with the card move that it does.

A sentence credits the move with something only if a replay without the move fails, and the board
shows the difference. Failing that, it states a plain fact about the move.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.engine import Action, Board, Card, CardMove, Column, Move, Rules, Scoring
from games.engine.cards import KING, RANK, SUIT, SUITS, is_red
from games.engine.errors import Phrase
from games.solver.coach.wording.lines import (
    Played,
    card_moves,
    is_playable,
    places_for,
    turns_a_card,
)
from games.solver.coach.wording.sentences import Counts, Says


class Opening(NamedTuple):
    """A line's first card move, and what follows it."""

    start: Played
    before: Played  # after the draws to its card
    move: CardMove
    after: Played
    rest: tuple[Move, ...]  # of the line
    planned: int  # how many of the rest's card moves are in the plan

    @classmethod
    def of(cls, line: tuple[Move, ...], plan: tuple[Move, ...], start: Played) -> "Opening":
        move, *later = card_moves(plan)
        draws = line.index(move)
        before = start.then(*line[:draws])
        return cls(start, before, move, before.then(move), line[draws + 1 :], len(later))

    @property
    def is_from_the_waste(self) -> bool:
        return self.move.card in self.before.board.waste


def ground_for(opening: Opening) -> Phrase | None:
    board, move = opening.start.board, opening.move
    if turns_a_card(move, board):
        *_, second, deepest = sorted(board.tableau, key=lambda column: len(column.down))
        is_deepest = move.card in deepest.up and len(deepest.down) > len(second.down) > 0
        return (Says.TURNS_DEEPEST if is_deepest else Says.TURNS).of()
    if not opening.planned and is_safe(move, board, opening.start.rules):
        return Says.SAFE.of()
    return _what_it_allows(opening) or next(_plain_facts(opening), None)


def ground_for_needed(opening: Opening) -> Phrase | None:
    """For a move that a goal needs, where points are beside the point."""
    ground = ground_for(opening)
    return None if ground and ground.reason == Counts.SCORES.value[0] else ground


def is_safe(move: CardMove, board: Board, rules: Rules) -> bool:
    """Whether it sends home a card that no other will need: `pruning.safe_cards`, uncompiled."""
    heights = dict(zip(SUITS, board.foundations, strict=True))
    rank, (own, other) = RANK[move.card], ("DH", "CS") if is_red(move.card) else ("CS", "DH")
    least_own, least_other = (min(heights[suit] for suit in suits) for suits in (own, other))
    return move.column is None and (
        (least_other >= rank - 2 and least_own >= rank - 3)
        or (least_other >= rank - 1 and not rules.allows_take_backs)
    )


def _what_it_allows(opening: Opening) -> Phrase | None:
    """What it does for the first of the later moves that cannot be played without it."""
    later = card_moves(opening.rest)
    for index, move in enumerate(later):
        if any(opening.start.reaching(later[: index + 1])):
            continue
        is_planned = index < opening.planned
        if is_planned or any(opening.after.ways(move)):
            return _help_for(move, later[:index], opening) or (
                _first_step(later[: opening.planned], opening) if is_planned else None
            )
        break
    return None


def _help_for(move: CardMove, between: list[CardMove], opening: Opening) -> Phrase | None:
    start, first, after, card = opening.start, opening.move, opening.after, move.card
    if move.column is None:
        is_next = first.column is None and SUIT[card] == SUIT[first.card]
        if is_next or _lies_under(card, first.card, start.board):
            return Says.LETS_HOME.of(card=card)
    elif len(places_for(card, after.board)) > len(places := places_for(card, start.board)):
        # If another card takes the new place first, this one needs some other.
        taking = (places_for(other, after.board) for other, to in between if to is not None)
        if not places and places_for(card, after.board) not in taking:
            return (Says.GAP if RANK[card] == KING else Says.PLACE).of(card=card)
        for other, column in between:
            if column is not None and len(places) == 1 and places_for(other, start.board) == places:
                return Says.SECOND_PLACE.of(card=other, other=card)
    is_out_of_reach = card in start.board.waste + start.board.stock and not start.drawn_to(card)
    if is_out_of_reach and opening.is_from_the_waste:
        if after.board.waste[-1:] == (card,):
            return Says.UNCOVERS.of(card=card)
        return (Says.BRINGS_UP if after.drawn_to(card) else Says.HELPS_BRING_UP).of(card=card)
    return None


def _first_step(later: list[CardMove], opening: Opening) -> Phrase | None:
    """The count is true only if no card moves twice, and the last can go nowhere yet."""
    *between, last = later
    repeats = len({move.card for move in (opening.move, *later)}) <= len(later)
    ways = (opening.after.ways(CardMove(last.card, column)) for column in (None, 0))
    if not between or repeats or any(map(any, ways)):
        return None
    return Counts.PREPARES.of(len(between), card=last.card)


def _plain_facts(opening: Opening) -> Iterator[Phrase]:
    """True things to say of a move that no later one depends on, the most useful first."""
    start, before, move, after, rest, _ = opening
    if opening.is_from_the_waste:
        yield from _why_now(opening) if rest else _what_comes_up(opening)
    # Points are no reason for a move whose recycle costs more.
    if after.points > start.points:
        points, is_vegas = after.points - before.points, start.rules.scoring == Scoring.VEGAS
        yield Phrase(Says.EARNS, {"dollars": points}) if is_vegas else Counts.SCORES.of(points)
    if opening.is_from_the_waste:
        yield Says.THINS.of()
    for _, up in after.board.tableau:
        if up and _lies_under(up[-1], move.card, start.board):
            yield Says.UNCOVERS.of(card=up[-1])
    gaps, gaps_after = (played.board.tableau.count(Column()) for played in (start, after))
    if gaps_after > gaps:
        yield (Says.EMPTIES_ANOTHER if gaps else Says.EMPTIES).of()


def _why_now(opening: Opening) -> Iterator[Phrase]:
    """Why a card from the waste is played before the line goes on."""
    start, _, _, after, rest, _ = opening
    in_hand = after.board.waste + after.board.stock
    wanted = next((move.card for move in card_moves(rest) if move.card in in_hand), None)
    if wanted and _recycles_to(wanted, after) == start.board.recycles < _recycles_to(wanted, start):
        yield Says.SAVES_A_RECYCLE.of(card=wanted)
    if rest[0] is Action.DRAW:
        if not start.rules.allows_recycle(after.board.recycles):
            yield Says.LAST_PASS.of()
        if wanted and opening.before.moves and after.drawn_to(wanted):
            yield Says.ON_THE_WAY.of(card=wanted)
        yield Says.PASSING.of()


def _recycles_to(card: Card, played: Played) -> int:
    """How many will have been made once draws bring it up; or -1 if they never do."""
    reached = played.drawn_to(card)
    return reached.board.recycles if reached else -1


def _what_comes_up(opening: Opening) -> Iterator[Phrase]:
    """Of the cards that can be played, those that draws reach only once the move is made."""
    start, after = opening.start, opening.after
    for card in (*after.board.waste[::-1], *after.board.stock):
        if is_playable(card, after.board) and after.drawn_to(card) and not start.drawn_to(card):
            is_on_top = after.board.waste[-1:] == (card,)
            yield (Says.UNCOVERS if is_on_top else Says.BRINGS_UP).of(card=card)


def _lies_under(card: Card, other: Card, board: Board) -> bool:
    return any((card, other) in pairwise(up) for _, up in board.tableau)

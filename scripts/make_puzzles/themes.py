"""The exact test of each theme. A trap is a move that fails, at some point in the solution."""

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.cards import KING
from games.puzzles.rules.puzzle import Goal
from games.puzzles.rules.themes import PuzzleTheme
from scripts.make_puzzles.habits import is_usual, looks_stuck
from scripts.make_puzzles.positions import HAND, HOME, RANKS, Play, Position


class Turn(NamedTuple):
    """One move of the solution."""

    position: Position
    play: Play
    traps: list[Play]

    @property
    def parent(self) -> int | None:
        return _parent(self.position, self.play)


def themes_of(turns: list[Turn], goal: Goal) -> set[PuzzleTheme]:
    themes = {*_of_the_whole(turns, goal)}
    for made, turn in enumerate(turns):
        themes.update(_of_a_move(turns[made:]))
        if turn.position.after(turn.play).has_turned():
            break  # nobody overlooks that move
        for trap in turn.traps:
            if is_usual(turn.position, trap):
                themes.update(_of_a_trap(trap, turns[made:]))
    return themes


def cards_brought_up(turns: list[Turn]) -> int:
    """How many of the solution's cards come up only because earlier moves changed the draws."""
    start = turns[0].position
    return sum(
        play.source == HAND and play.card not in (*start.in_reach, position.top)
        for position, play, _ in turns
    )


def _of_the_whole(turns: list[Turn], goal: Goal) -> Iterator[PuzzleTheme]:
    start = turns[0].position
    if goal is Goal.WIN:
        yield PuzzleTheme.ENDING
    elif not all(is_usual(position, play) for position, play, _ in turns) and looks_stuck(start):
        yield PuzzleTheme.GAVE_UP
    if start.draw > 1 and cards_brought_up(turns):
        yield PuzzleTheme.STOCK_ORDER


def _of_a_move(turns: list[Turn]) -> Iterator[PuzzleTheme]:
    (position, play, _), *later = turns
    if play.source == HOME:
        yield PuzzleTheme.TAKE_BACK
    if position.splits_a_run(play):
        yield PuzzleTheme.SPLIT_RUN
    is_first_gap = position.empties_a_column(play) and b"" not in position.columns
    if is_first_gap and any(each.play.target == play.source for each in later):
        yield PuzzleTheme.KING_SPACE


def _of_a_trap(trap: Play, turns: list[Turn]) -> Iterator[PuzzleTheme]:
    """What the trap takes from the rest of the solution, which is `turns`."""
    position = turns[0].position
    if trap.source == HAND:
        yield from _in_the_stock(trap, turns)
    if trap.target == HOME:
        if any(turn.parent == trap.card for turn in turns):
            yield PuzzleTheme.HOME_TOO_SOON
        return

    yield from _in_the_columns(trap, turns)
    if position.empties_a_column(trap) and not _needs_a_gap(turns) and _blocks(trap, turns):
        yield PuzzleTheme.EMPTY_COLUMN


def _in_the_stock(trap: Play, turns: list[Turn]) -> Iterator[PuzzleTheme]:
    """Whether the next stock card that the solution needs is lost to the draws, or to the play."""
    position = drawn = turns[0].position
    wanted = next((play.card for _, play, _ in turns if play.source == HAND), trap.card)
    if wanted in set(position.in_reach) - {trap.card, *position.after(trap).in_reach}:
        while drawn.top != trap.card:
            drawn = drawn.drawn() or drawn
        yield PuzzleTheme.STOCK_ORDER if wanted in drawn.in_reach else PuzzleTheme.MISSED_MOVE


def _in_the_columns(trap: Play, turns: list[Turn]) -> Iterator[PuzzleTheme]:
    position = turns[0].position
    parent, places = _parent(position, trap), position.after(trap).places()
    for turn in turns:
        card, source, target = turn.play
        if card == trap.card:
            if source == HAND and turn is not turns[0]:
                yield PuzzleTheme.STOCK_TOO_SOON
            return
        if (card, target) == (parent, HOME):
            yield PuzzleTheme.BLOCKED_CARD
        if target != HOME and turn.parent == parent and card not in places:
            yield PuzzleTheme.WRONG_KING if RANKS[card] == KING else PuzzleTheme.WRONG_TWIN


def _blocks(trap: Play, turns: list[Turn]) -> bool:
    """Whether it covers a card that the solution needs uncovered."""
    covered = _parent(turns[0].position, trap)
    return any(turn.parent == covered or turn.play[::2] == (covered, HOME) for turn in turns)


def _needs_a_gap(turns: list[Turn]) -> bool:
    return any(RANKS[play.card] == KING and play.target != HOME for _, play, _ in turns)


def _parent(position: Position, play: Play) -> int | None:
    """The card that it is put on."""
    column = b"" if play.target == HOME else position.columns[play.target]
    return column[-1] if column else None

"""Players who do not look ahead: what a puzzle has to defeat, and a measure of how hard it is."""

import random
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain

from games.engine import CARDS, Board, Column, Rules
from games.engine.finish import can_finish
from scripts.make_puzzles.positions import HAND, HOME, Play, Position
from scripts.make_puzzles.search import MOST_POSITIONS, Solutions, is_as_good_as_won, settled

_Habit = Callable[[list[Play]], list[Play]]
_rules = cache(Rules)


def obvious_play(position: Position) -> Play | None:
    """A card home from a column; else the first card that comes up and fits; else a whole run."""
    plays = usual_plays(position)
    home = (play for play in plays if play.source != HAND and play.target == HOME)
    from_hand = (play for play in plays if play.source == HAND)
    return next(chain(home, from_hand, plays), None)


def usual_plays(position: Position) -> list[Play]:
    return [play for play in position.plays() if is_usual(position, play)]


def is_usual(position: Position, play: Play) -> bool:
    """Whether it neither takes a card back nor splits a run."""
    return play.source != HOME and not position.splits_a_run(play)


def looks_stuck(start: Position, is_goal: Callable[[Position], bool] = Position.has_turned) -> bool:
    """Whether no line of usual moves, however long, reaches the goal."""
    waiting, seen = [start], {start.key}
    while waiting and len(seen) < MOST_POSITIONS:
        position = waiting.pop()
        for after in map(position.after, usual_plays(position)):
            if is_goal(after):
                return False
            if after.key not in seen:
                seen.add(after.key)
                waiting.append(after)
    return not waiting


def wins_by_habit(position: Position) -> bool:
    """Whether playing each card as it comes up ever leads to where auto-complete can finish."""
    return any(_wins_with(habit, position) for habit in (_home_first, _waste_first))


def finishes(position: Position) -> bool:
    """Whether auto-complete can finish, now or after some draws."""
    seen = set()
    drawn: Position | None = position
    while drawn and drawn not in seen:
        if _auto_completes(drawn):
            return True
        seen.add(drawn)
        drawn = drawn.drawn()
    return False


def chance_to_turn(solutions: Solutions, position: Position, made: int = 0) -> float:
    """Of guessing a solution. Anyone sees the last move."""
    if made == solutions.length - 1:
        return 1
    return sum(
        _appeal(position, play) * chance_to_turn(solutions, position.after(play), made + 1)
        for play in solutions.right_plays(position, made)
    ) / sum(_appeal(position, play) for play in position.plays())


def guessed_wins(start: Position, guesses: int) -> Iterator[bool]:
    """Whether each of a guesser's ways through an ending wins."""
    chance = random.Random(0)
    for _ in range(guesses):
        position = settled(start)
        while not is_as_good_as_won(position) and (plays := usual_plays(position)):
            position = settled(position.after(chance.choice(plays)))
        yield is_as_good_as_won(position)


def _auto_completes(position: Position) -> bool:
    columns, hand, waste, heights, draw, recycles = position
    tableau = tuple([Column((), tuple([CARDS[card] for card in each])) for each in columns])
    cards = tuple([CARDS[card] for card in hand])
    board = Board(tableau, cards[waste:], cards[:waste], heights)
    return can_finish(board, _rules(draw, max_recycles=recycles))


def _appeal(position: Position, play: Play) -> float:
    return 1 if is_usual(position, play) else 0.2


def _wins_with(habit: _Habit, position: Position) -> bool:
    waiting, seen = [position], {position}
    while waiting:
        position = waiting.pop()
        if _auto_completes(position):
            return True
        for following in set(_by_habit(habit, position)) - seen:
            seen.add(following)
            waiting.append(following)
    return False


def _by_habit(habit: _Habit, position: Position) -> Iterator[Position]:
    plays = [play for play in position.plays() if play.source >= 0 or play.card == position.top]
    if chosen := habit(plays):
        yield from map(position.after, chosen)
    elif drawn := position.drawn():
        yield drawn


def _home_first(plays: list[Play]) -> list[Play]:
    home = [play for play in plays if play.target == HOME]
    return home or [play for play in plays if play.source == HAND]


def _waste_first(plays: list[Play]) -> list[Play]:
    """It leaves the columns alone. An ending that this wins takes no thought."""
    return _home_first([play for play in plays if play.source == HAND])

"""Turns a position into a puzzle, if it is worth doing."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate, groupby, islice

from games.engine import CARDS, Action, Board, CardMove, Move, Rules
from games.engine.finish import can_finish
from games.puzzles.rules.catalogue import write_puzzle
from games.puzzles.rules.puzzle import Goal, Puzzle
from games.puzzles.rules.themes import PuzzleTheme
from games.solver.coach.wording.lines import Played
from scripts.make_puzzles import habits
from scripts.make_puzzles.positions import HAND, HOME, Play, Position
from scripts.make_puzzles.search import Line, Solutions, can_be_won, is_as_good_as_won, shortest
from scripts.make_puzzles.themes import Turn, cards_brought_up, themes_of

_MOST_LINES = 60  # orders in which one answer's moves can be made
_LONGEST_HOME_RUN = 3  # cards sent home one after another. More is clerical work
_LUCKIEST = 0.25  # chance to solve it by guessing
_MOST_FIRST_MOVES = 5  # in an ending. With more, nearly any of them wins
_GUESSES = 100
_ID_LETTERS = "23456789BCDFGHJKLMNPQRSTVWXZbcdfghjkmnpqrstvwxz"  # they spell no word


def turn_puzzle(board: Board, rules: Rules, solutions: Solutions) -> Puzzle | None:
    start = solutions.start
    if solutions.length < 2 or habits.obvious_play(start) in solutions.right_plays(start, 0):
        return None
    lines = list(islice(solutions.lines(), _MOST_LINES + 1))
    if _punishes_a_safe_move(start, lines[0]) or _only_fetches(start, lines[0]):
        return None
    answers = {frozenset((card, target == HOME) for card, _, target in line) for line in lines}
    if len(lines) > _MOST_LINES or len(answers) > 1:
        return None
    turns = _turns(start, _plainest(start, lines), _leaves(solutions))
    chance = habits.chance_to_turn(solutions, start)
    return _puzzle(Goal.TURN, board, rules, turns, chance)


def ending(board: Board, rules: Rules) -> Puzzle | None:
    start = Position.of(board, rules)
    # The cheapest tests come first, since few endings pass.
    if not 2 <= len(habits.usual_plays(start)) <= _MOST_FIRST_MOVES or habits.wins_by_habit(start):
        return None
    if any(habits.guessed_wins(start, 4)) or habits.finishes(start) or not can_be_won(start):
        return None
    solutions = shortest(start, habits.finishes)
    if not solutions or solutions.length < 2:
        return None
    verdicts = []

    def loses(after: Position, _: int) -> bool:
        verdicts.append(can_be_won(after))
        return not verdicts[-1]

    line = _plainest(start, list(islice(solutions.lines(), _MOST_LINES)))
    # An unusual move that only brings auto-complete sooner would be shown as if it were needed.
    if _unusual_moves(start, line) and not habits.looks_stuck(start, is_as_good_as_won):
        return None
    turns = _turns(start, line, loses)
    if None in verdicts:
        return None
    chance = (sum(habits.guessed_wins(start, _GUESSES)) + 1) / (_GUESSES + 1)
    return _puzzle(Goal.WIN, board, rules, turns, chance)


def _leaves(solutions: Solutions) -> Callable[[Position, int], bool]:
    return lambda after, made: after.key not in solutions.layers[made]


def _punishes_a_safe_move(start: Position, line: Line) -> bool:
    """Sending a column's safe card home is right in any game, so it must not be a wrong answer."""
    tops = {column[-1] for column in start.columns if column}
    return any(map(start.is_safe, tops - {play.card for play in line}))


def _only_fetches(start: Position, line: Line) -> bool:
    """In draw 1, a line of stock cards is found by reading the stock, with nothing to work out."""
    return start.draw == 1 and all(play.source == HAND for play in line[:-1])


def _plainest(start: Position, lines: list[Line]) -> Line:
    def changes_of_source(line: Line) -> int:
        return len(list(groupby(play.source == HAND for play in line)))

    return min(lines, key=lambda line: (_unusual_moves(start, line), changes_of_source(line)))


def _unusual_moves(start: Position, line: Line) -> int:
    positions = accumulate(line, Position.after, initial=start)
    return sum(not habits.is_usual(*each) for each in zip(positions, line, strict=False))


def _turns(position: Position, line: Line, fails: Callable[[Position, int], bool]) -> list[Turn]:
    turns = []
    for made, play in enumerate(line):
        traps = [each for each in position.plays() if fails(position.after(each), made)]
        turns.append(Turn(position, play, traps))
        position = position.after(play)
    return turns


def _puzzle(
    goal: Goal, board: Board, rules: Rules, turns: list[Turn], chance: float
) -> Puzzle | None:
    line = [turn.play for turn in turns]
    runs = groupby(line, lambda play: play.target == HOME)
    if any(is_home and len(list(run)) > _LONGEST_HOME_RUN for is_home, run in runs):
        return None
    if chance > _LUCKIEST or not (themes := themes_of(turns, goal)):
        return None
    puzzle = Puzzle(
        id="",
        goal=goal,
        rules=rules,
        board=board,
        solution=_moves(line, Played(rules, board), goal),
        themes=tuple(theme for theme in PuzzleTheme if theme in themes),
        first_rating=_first_rating(turns, chance),
    )
    return replace(puzzle, id=_id_of(puzzle))


def _first_rating(turns: list[Turn], chance: float) -> int:
    """The weights are a judgement, which play then corrects."""
    unusual = sum(not habits.is_usual(position, play) for position, play, _ in turns)
    surprises = cards_brought_up(turns) + unusual
    return int(round(310 + 130 * len(turns) + 90 * surprises - 35 * math.log2(chance), -1))


def _moves(line: list[Play], played: Played, goal: Goal) -> tuple[Move, ...]:
    for card, source, target in line:
        if source == HAND:
            played = played.drawn_to(CARDS[card]) or played
        played = played.then(CardMove(CARDS[card], None if target == HOME else target))
    if goal is Goal.TURN:
        return played.moves
    while not can_finish(played.board, played.rules):
        played = played.then(Action.DRAW)
    return (*played.moves, Action.AUTO_COMPLETE)


def _id_of(puzzle: Puzzle) -> str:
    """From the position alone, so that a puzzle keeps its id when it is made again."""
    position = write_puzzle(replace(puzzle, solution=(), themes=(), first_rating=0))
    digest = hashlib.sha256(position.encode()).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:5])

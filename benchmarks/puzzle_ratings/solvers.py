"""Programs that look a few card moves ahead, and guess when they see no way to the goal.

They are given what the page shows: the position, the goal and the number of moves allowed.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from random import Random

from games.engine import Board, CardMove
from games.puzzles.rules.puzzle import Puzzle
from scripts.check_puzzles.search import card_moves, meets_goal, position_of

DEPTHS = (1, 2, 3, 4, 5)
TRIES = 20  # by each solver at each puzzle
_LONGEST_ENDING = 12  # card moves, after which a solver gives up

Outcomes = dict[int, list[bool]]  # of each try, by depth


class Node:
    """A position. All the tries at a puzzle share what has been worked out about it."""

    def __init__(self, task: Puzzle, board: Board, nodes: dict[Hashable, "Node"]) -> None:
        self.task, self.board, self.nodes = task, board, nodes
        self.is_goal = meets_goal(task, board)
        self._searched = 0  # no goal is within this many moves

    @cached_property
    def appeals(self) -> dict["Node", float]:
        """Each position that is one card move on, and how likely a guess is to choose it."""
        found = {}
        for move, board in card_moves(self.board, self.task.rules):
            position = position_of(board, self.task.rules)
            if position not in self.nodes:
                self.nodes[position] = Node(self.task, board, self.nodes)
            found[self.nodes[position]] = _appeal(self.board, move)
        return found

    def sees_goal(self, depth: int) -> bool:
        if self.is_goal or depth <= self._searched:
            return self.is_goal
        if any(each.sees_goal(depth - 1) for each in self.appeals):
            return True
        self._searched = max(self._searched, depth)
        return False


def outcomes_of(puzzle: Puzzle) -> Outcomes:
    task = replace(puzzle, solution=(), themes=(), first_rating=0)
    start, allowed = Node(task, task.board, {}), puzzle.card_moves or _LONGEST_ENDING
    rng = Random(puzzle.id)
    return {depth: [_solves(start, allowed, depth, rng) for _ in range(TRIES)] for depth in DEPTHS}


def _solves(node: Node, allowed: int, depth: int, rng: Random) -> bool:
    visited = {node}
    for left in range(allowed, 0, -1):
        if node.sees_goal(min(depth, left)):
            return True
        choices = {each: appeal for each, appeal in node.appeals.items() if each not in visited}
        if not choices:
            break
        [node] = rng.choices(list(choices), list(choices.values()))
        visited.add(node)
    return False


def _appeal(board: Board, move: CardMove) -> float:
    """Sending a card home is likeliest, then one from the stock, a whole run, a part of one, and
    last taking a card back."""
    if move.column is None:
        return 8
    if move.card in board.stock + board.waste:
        return 6
    runs = [column.up for column in board.tableau if move.card in column.up]
    if not runs:
        return 1
    return 4 if runs[0][0] == move.card else 2

"""Exhaustive searches: for the shortest solutions, and for whether an ending can be won."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from scripts.make_puzzles.positions import HAND, HOME, Play, Position

MOST_MOVES = 8
# The browser repeats these searches after each move, so a larger one is no puzzle.
MOST_POSITIONS = 2500

Line = tuple[Play, ...]


@dataclass(frozen=True)
class Solutions:
    """Every shortest way to the goal."""

    start: Position
    layers: list[set[Hashable]]  # the keys of the positions on them, after each move
    searched: int  # positions

    @property
    def length(self) -> int:
        return len(self.layers)

    def right_plays(self, position: Position, made: int) -> list[Play]:
        return [play for play in position.plays() if position.after(play).key in self.layers[made]]

    def lines(self, position: Position | None = None, made: int = 0) -> Iterator[Line]:
        position = position or self.start
        if made == self.length:
            yield ()
            return
        for play in self.right_plays(position, made):
            yield from ((play, *rest) for rest in self.lines(position.after(play), made + 1))


def shortest(start: Position, is_goal: Callable[[Position], bool]) -> Solutions | None:
    """Breadth-first search. None if there is no solution within the limits."""
    frontier, seen = [start], {start.key}
    parents: list[dict[Hashable, list[Hashable]]] = []
    while frontier and len(parents) < MOST_MOVES:
        layer: dict[Hashable, list[Hashable]] = {}
        following = []
        for position in frontier:
            parent = position.key
            for after in map(position.after, position.plays()):
                if (key := after.key) in layer:
                    layer[key].append(parent)
                elif key not in seen:
                    layer[key] = [parent]
                    following.append(after)
            if len(seen) + len(layer) > MOST_POSITIONS:
                return None
        seen.update(layer)
        parents.append(layer)
        if goals := {position.key for position in following if is_goal(position)}:
            layers = [goals]
            for layer in reversed(parents[1:]):
                layers.insert(0, {parent for key in layers[0] for parent in layer[key]})
            return Solutions(start, layers, len(seen))
        frontier = following
    return None


def can_be_won(start: Position) -> bool | None:
    """Depth-first search of an ending. None if that takes too many positions."""
    waiting = [settled(start)]
    seen: set[Hashable] = set()
    while waiting and len(seen) < MOST_POSITIONS:
        position = waiting.pop()
        if is_as_good_as_won(position):
            return True
        if position.key not in seen:
            seen.add(position.key)
            plays = sorted(position.plays(), key=lambda p: (p.target == HOME, p.source == HAND))
            waiting += [settled(position.after(play)) for play in plays]
    return None if waiting else False


def is_as_good_as_won(ending: Position) -> bool:
    """The lowest card that is left is always uncovered, unless another lies on it in the hand."""
    return len(ending.hand) <= 1


def settled(position: Position) -> Position:
    """With the columns' safe cards sent home, which loses no win."""
    for index, column in enumerate(position.columns):
        if column and position.is_safe(column[-1]):
            return settled(position.after(Play(column[-1], index, HOME)))
    return position

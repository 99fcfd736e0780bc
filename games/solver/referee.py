"""Runs anyone's player on what a person would see, and keeps its record. It needs no Numba."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import TypeAlias

from games.engine import (
    Action,
    Deck,
    IllegalMoveError,
    MalformedError,
    Move,
    Reason,
    Rules,
    Sight,
    State,
    Status,
    parse_move,
)

# Given the sight and the legal moves, it returns a move or its notation, or None to give up.
Chooser: TypeAlias = Callable[[Sight, list[Move]], Move | str | None]
Player: TypeAlias = Callable[[Deck, Rules], Sequence[Move]]

MOST_MOVES = 2000  # a player that has not won by then is going round in circles
_Z = 1.96  # for 95%


class FoulError(Exception):
    """A player returned something other than a legal move."""


def refereed_game(choose: Chooser, deck: Deck, rules: Rules) -> list[Move]:
    state = State.start(deck, rules)
    moves: list[Move] = []
    while not state.is_over and len(moves) < MOST_MOVES:
        sight = Sight.of(state)
        legal = sight.legal_moves
        if not legal or (choice := choose(sight, legal)) is None:
            break
        try:
            move = parse_move(str(choice))
            if move is Action.UNDO:
                raise IllegalMoveError(Reason.NOT_A_STEP, move=move)
            state = state.play(move)
        except (IllegalMoveError, MalformedError) as error:
            listed = " ".join(map(str, legal))
            raise FoulError(f"It returned {choice!r}, and the legal moves are {listed}.") from error
        moves.append(move)
    return moves


@dataclass
class Record:
    rules: Rules
    games: int = 0
    wins: int = 0
    points: int = 0
    seconds: float = 0

    def add(self, deck: Deck, moves: Sequence[Move], seconds: float) -> bool:
        """Replays a game through the engine, and says whether it was won."""
        end = State.start(deck, self.rules).play_all(moves)
        self.games += 1
        self.wins += end.status is Status.WON
        self.points += end.score
        self.seconds += seconds
        return end.status is Status.WON

    def __str__(self) -> str:
        if not self.games:
            return "no games"
        low, high = wilson_interval(self.wins, self.games)
        return (
            f"won {self.wins} of {self.games}, {self.wins / self.games:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}); mean score {self.points / self.games:.1f}; "
            f"{1000 * self.seconds / self.games:.0f} ms a game"
        )


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    middle, spread = wins + _Z**2 / 2, _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - spread) / (games + _Z**2)), (middle + spread) / (games + _Z**2)

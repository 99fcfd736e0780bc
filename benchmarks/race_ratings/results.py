"""Real games on the deals that races take, played once, and then raced at a varying pace."""

import random
from collections.abc import Sequence
from itertools import count, islice
from typing import NamedTuple

from benchmarks.fair_players import PLAYERS
from games.engine import CARDS, Deck, Move, Rules, Sight, State, shuffled
from games.rankings import rules as ranking
from games.solver.blind import grade
from games.solver.coach.advice import advise
from games.solver.verdicts import Difficulty

TIME_LIMIT_MS = 600_000
# Seconds a move, the weakest player first.
PACES = {"careless": 4.0, "blind": 3.0, "apprentice": 1.6, "coach": 1.0}
NO_CARD_HOME = "no card home"  # a fifth player, who scores with one move and resigns


class Result(NamedTuple):
    home: int
    score: int
    moves: int
    ms: int

    @property
    def merit(self) -> int:
        return ranking.by_speed(self.home, self.score, self.ms)


class Deal(NamedTuple):
    looks: float  # the coach's chance from the opening cards
    tracks: dict[str, list[tuple[int, int]]]  # each player's cards home and score, move by move

    def result_of(self, player: str) -> Result:
        if player == NO_CARD_HOME:
            return Result(0, 5, 1, 2000)
        track, ms_a_move = self.tracks[player], 1000 * PACES[player] * random.uniform(0.75, 1.25)
        moves = min(len(track) - 1, int(TIME_LIMIT_MS / ms_a_move))
        return Result(*track[moves], moves, round(moves * ms_a_move))


def played_deals(rules: Rules, how_many: int) -> list[Deal]:
    decks = (shuffled(f"race trial {random.random()}") for _ in count())
    easy = (deck for deck in decks if grade(deck, rules) is Difficulty.EASY)
    return [_played(deck, rules) for deck in islice(easy, how_many)]


def _played(deck: Deck, rules: Rules) -> Deal:
    start = State.start(deck, rules)
    tracks = {player: _track(start, PLAYERS[player](deck, rules)) for player in PACES}
    return Deal(advise(Sight.of(start)).chance, tracks)


def _track(state: State, moves: Sequence[Move]) -> list[tuple[int, int]]:
    track = [(0, state.score)]
    for move in moves:
        if state.can_finish:  # which takes one more move
            return [*track, (len(CARDS), state.score)]
        state = state.play(move)
        track.append((state.board.home, state.score))
    return track

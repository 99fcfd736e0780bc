"""Whether the mistakes that an analysis names are real, and whether accuracy ranks players.

python -m benchmarks.coach_analysis [--games 100]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from games.engine import Action, Deck, Move, Rules, State, Status, shuffled
from games.solver.blind import blind_game
from games.solver.coach import advice
from games.solver.coach.analysis import (
    CONFIRMING,
    SMALLEST_MISTAKE,
    Findings,
    analyse,
    loss_at,
    place_of,
    stretches_of,
)
from games.solver.referee import Player, refereed_game
from games.solver.solve import decide
from games.solver.verdicts import Verdict

TENFOLD = range(1_000_000, 1_000_000 + 10 * len(CONFIRMING))  # shuffles that the analysis never saw
RANDOM_MOVES = 200


class Played(NamedTuple):
    start: State
    log: list[Move]

    @property
    def is_won(self) -> bool:
        return self.start.play_all(self.log).status is Status.WON

    def analysed(self) -> Findings:
        verdict = decide(self.start.board, self.start.rules, 0.1)
        return analyse(self.start, self.log, advice, verdict is Verdict.UNWINNABLE)


def random_game(deck: Deck, rules: Rules) -> Sequence[Move]:
    random, turns = Random(" ".join(deck)), iter(range(RANDOM_MOVES))
    return refereed_game(
        lambda _, moves: None if next(turns, None) is None else random.choice(moves), deck, rules
    )


def games_of(player: Player) -> Iterator[Played]:
    """On fresh deals, in draw 1 and draw 3 by turns."""
    for number in count():
        deck, rules = shuffled(f"analysis {number}"), Rules(draw=(1, 3)[number % 2])
        start, log = State.start(deck, rules), list(player(deck, rules))
        yield Played(start, log if start.play_all(log).is_over else [*log, Action.RESIGN])


def confirm_mistakes(games: int) -> None:
    """A mistake is confirmed if its loss is then three standard errors above nothing."""
    lost = (game for game in games_of(partial(blind_game, seed=0)) if not game.is_won)
    endings: Counter[str] = Counter()
    named = confirmed = still_large = 0
    for game in islice(lost, games):
        found, (stretches, _) = game.analysed(), stretches_of(*game)
        endings[found.ending.value] += 1
        for mistake in found.mistakes:
            _, loss, error = loss_at(*place_of(mistake.seq, stretches), advice, TENFOLD)
            named += 1
            confirmed += loss > 3 * error
            still_large += loss >= SMALLEST_MISTAKE
    print(f"{games} of the blind player's losses: {dict(endings)}")
    print(f"{named} mistakes, {confirmed} confirmed, {still_large} still lose {SMALLEST_MISTAKE}")


def rank_players(games: int) -> None:
    players: dict[str, Player] = {
        "random": random_game,
        "blind": partial(blind_game, seed=0),
        "coach": advice.coach_game,
    }
    for name, player in players.items():
        found = [game.analysed() for game in islice(games_of(player), games)]
        accuracies = [each.accuracy for each in found]
        print(
            f"{name}: accuracy {fmean(accuracies):.1f} ± {stdev(accuracies) / sqrt(games):.1f},",
            f"{fmean(len(each.mistakes) for each in found):.2f} mistakes a game",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()
    confirm_mistakes(options.games)
    rank_players(options.games)

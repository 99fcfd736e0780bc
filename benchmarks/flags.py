"""How often the checks for cheating catch a cheat, and how often they trouble a fair player.

    python -m benchmarks.flags --draw 3

All the players are programs. The deals are of the kind that the daily uses. benchmarks/ladder/
measures the flag on ladder games.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from benchmarks.fair_players import PLAYERS, Play, in_other_suits, noisy
from games.common.workers.findings import WinnableDeal
from games.common.workers.jobs import grade_deck
from games.engine import Deck, Move, Rules, State, Status, deal, shuffled
from games.solver.judgement import NOISE
from games.solver.signs import fingerprint, foresight_in
from games.solver.solve import solve, warm_up
from games.solver.verdicts import Difficulty

CROWD = 30  # of blind players on one daily


def solved(deck: Deck, rules: Rules, shorten: bool = True) -> tuple[Move, ...]:
    return solve(deal(deck), rules, 2, shorten=shorten).line


# A scout swaps the suits, and so does not get the very line that the daily stores.
SCOUTS: dict[str, Play] = {
    "scout": lambda deck, rules: in_other_suits(solved, deck, rules),
    "scout, long line": lambda deck, rules: solved(deck, rules, shorten=False),
}


def dailies(rules: Rules) -> Iterator[WinnableDeal]:
    decks = (shuffled(f"flags trial {random.random()}") for _ in count())
    fair = (Difficulty.EASY, Difficulty.MEDIUM)
    return filter(None, (grade_deck(deck, rules, fair, 2) for deck in decks))


def scouting(deals: list[WinnableDeal], rules: Rules) -> None:
    print("Wins flagged as scouted")
    for name, play in (SCOUTS | PLAYERS | {"hasty": noisy(2 * NOISE)}).items():
        flagged = []
        for deck, _, line in deals:
            start, moves = State.start(deck, rules), play(deck, rules)
            if start.play_all(moves).status is Status.WON:
                flagged.append(foresight_in(start, moves, line).is_suspect)
        print(f"  {name:17} {sum(flagged)} of {len(flagged)}")


def copying(deals: list[WinnableDeal], rules: Rules) -> None:
    repeats = 0
    for deck, _, _ in deals:
        games = (PLAYERS["blind"](deck, rules) for _ in range(CROWD))
        prints = Counter(filter(None, (fingerprint(State.start(deck, rules), g) for g in games)))
        repeats += prints.total() - len(prints)
    print(
        f"Flagged as copies, with {CROWD} blind players a deal: {repeats} of {CROWD * len(deals)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    random.seed(options.seed)
    warm_up()
    rules = Rules(options.draw)
    deals = list(islice(dailies(rules), options.deals))
    scouting(deals, rules)
    copying(deals[: len(deals) // 8], rules)


if __name__ == "__main__":
    main()

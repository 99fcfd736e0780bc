"""Deals, and each program's one game on each. A game is played only once a career draws it."""

import random
import time
from collections.abc import Iterator, MutableMapping
from itertools import count, islice
from typing import Any

from benchmarks.fair_players import COACHES, PLAYERS, run_here
from games.engine import Deck, Move, Rules, Sight, State, Status, format_deck, shuffled
from games.ladder.rules.bands import BANDS, band_of
from games.ladder.rules.decision_quality import Tally, choices_made, judged, tally_of
from games.ladder.rules.grading import graded
from games.solver.coach.advice import best_line


class Bank:
    def __init__(self, rules: Rules, each_band: int, kept: MutableMapping[str, Any]) -> None:
        """`kept` holds all that was costly to find, and may come from an earlier run."""
        self.rules, self._kept = rules, kept
        decks = (shuffled(f"ladder trial {random.random()}") for _ in count())
        if "bands" not in kept:
            kept["anyhow"] = list(islice(decks, 2 * each_band))
            kept["bands"] = _graded(decks, rules, each_band)
        self.anyhow: list[Deck] = kept["anyhow"]
        self.bands: dict[range, list[Deck]] = {
            band: kept["bands"][band][:each_band] for band in BANDS
        }

    def score(self, player: str, deck: Deck) -> int | None:
        """None for a loss."""
        return self._game(player, deck)[1]

    def tally(self, player: str, deck: Deck) -> Tally:
        if (key := f"{player} judged {format_deck(deck)}") not in self._kept:
            choices = choices_made(State.start(deck, self.rules), self._game(player, deck)[0])
            self._kept[key] = [judged(choice, run_here) for choice in choices]
        return tally_of(self._kept[key])

    def looks(self, deck: Deck) -> float:
        """The coach's chance from the opening cards."""
        return best_line(Sight.of(State.start(deck, self.rules))).chance

    def _game(self, player: str, deck: Deck) -> tuple[list[Move], int | None]:
        if (key := f"{player} {format_deck(deck)}") not in self._kept:
            moves = list((PLAYERS | COACHES)[player](deck, self.rules))
            end = State.start(deck, self.rules).play_all(moves)
            self._kept[key] = moves, end.score if end.status is Status.WON else None
        game: tuple[list[Move], int | None] = self._kept[key]
        return game


def _graded(decks: Iterator[Deck], rules: Rules, each_band: int) -> dict[range, list[Deck]]:
    bands: dict[range, list[Deck]] = {band: [] for band in BANDS}
    began = time.process_time()
    while wanted := [band for band in BANDS if len(bands[band]) < each_band]:
        if found := graded(next(decks), rules, run_here, wanted, lambda: random.getrandbits(60)):
            bands[band_of(found.rating)].append(found.deck)
    seconds = (time.process_time() - began) / (each_band * len(BANDS))
    print(f"Finding and grading took {seconds:.2f} s of CPU a deal")
    return bands

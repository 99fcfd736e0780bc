"""Careers on the ladder, with the server's arithmetic. Each draws its deals from a bank, with
replacement."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice

from benchmarks.ladder.bank import Bank
from games.engine import Deck
from games.ladder.rules.bands import band_of
from games.ladder.rules.decision_quality import LATEST_GAMES, Tally, total_of
from games.ladder.rules.stakes import LadderSkill, next_stakes


def career(
    player: str, bank: Bank, resigns: Callable[[Deck], bool] = lambda _: False
) -> Iterator[tuple[Deck, int]]:
    """Each game's deal, and the rating after it."""
    skill = LadderSkill()
    while True:
        deck = random.choice(bank.bands[band_of(skill.rating)])
        _, win, loss, sigma_change = next_stakes(skill)
        is_won = not resigns(deck) and bank.score(player, deck) is not None
        skill = skill.changed(win if is_won else loss, sigma_change)
        yield deck, skill.rating


def ratings(games: int, played: Iterator[tuple[Deck, int]]) -> list[int]:
    return [rating for _, rating in islice(played, games)]


def checks(player: str, bank: Bank, games: int) -> Iterator[Tally]:
    """What the server would look at after each game of a career."""
    latest: deque[Tally] = deque(maxlen=LATEST_GAMES)
    for deck, _ in islice(career(player, bank), games):
        if (tally := bank.tally(player, deck)).decisions:
            latest.append(tally)
        yield total_of(latest)

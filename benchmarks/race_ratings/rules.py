"""The server's rating rule, and release 0.2.0's to compare it with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from openskill.models import PlackettLuce

from benchmarks.race_ratings.results import Result
from games.races.rules.ratings import FIRST_RATING, rating_change, worth_of

_OPENSKILL = PlackettLuce()


@dataclass
class Account:
    rating: float = FIRST_RATING
    races: int = 0
    mu: float = _OPENSKILL.mu  # these two are 0.2.0's
    sigma: float = _OPENSKILL.sigma


Side: TypeAlias = tuple[Account, Result]
Rule: TypeAlias = Callable[[int, Side, Side], None]  # rates a race in that draw


def current(draw: int, one: Side, other: Side) -> None:
    for (account, result), (_, rivals) in ((one, other), (other, one)):
        worth = worth_of(draw, result.home, result.ms, is_winner=result.merit > rivals.merit)
        account.rating += rating_change(account.rating, account.races, worth)
        account.races += 1


def of_0_2_0(_: int, one: Side, other: Side) -> None:
    accounts, results = (one[0], other[0]), (one[1], other[1])
    ranks = [1.0 + any(rival.merit > own.merit for rival in results) for own in results]
    if ranks == [1, 1] and all(result.moves < 5 or result.ms < 30_000 for result in results):
        return
    teams = [[_OPENSKILL.rating(account.mu, account.sigma)] for account in accounts]
    for account, [new] in zip(accounts, _OPENSKILL.rate(teams, ranks), strict=True):
        account.mu, account.sigma = new.mu, new.sigma
        account.rating = 1000 + 40 * (new.mu - 3 * new.sigma)

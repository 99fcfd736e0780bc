"""Ratings are summed from the races, so voiding one gives its points back exactly."""

from collections.abc import Collection
from typing import NamedTuple, Self

from django.db.models import QuerySet, Sum

from games.models import Seat

_LEAST_SIGMA = 0.5


class Skill(NamedTuple):
    """OpenSkill's estimate and its uncertainty. The defaults are a newcomer's."""

    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """The cautious estimate, mu less three sigma, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    def changed(self, mu: float | None, sigma: float | None) -> Self:
        return type(self)(self.mu + (mu or 0), max(_LEAST_SIGMA, self.sigma + (sigma or 0)))


def rated_seats(player_id: int) -> QuerySet[Seat]:
    """The seats that count towards a rating, the latest last."""
    return _rated().filter(player=player_id).order_by("race__finished_at", "pk")


def skill_of(player_id: int) -> Skill:
    return skills_of([player_id])[player_id]


def skills_of(player_ids: Collection[int]) -> dict[int, Skill]:
    seats = _rated().filter(player__in=player_ids).values_list("player")
    sums = seats.annotate(mus=Sum("mu_change"), sigmas=Sum("sigma_change"))
    known = {player_id: Skill().changed(mus, sigmas) for player_id, mus, sigmas in sums}
    return {player_id: known.get(player_id, Skill()) for player_id in player_ids}


def rating_history(player_id: int) -> list[int]:
    """The rating after each rated race."""
    mus = sigmas = 0.0
    history = []
    for mu, sigma in rated_seats(player_id).values_list("mu_change", "sigma_change"):
        mus, sigmas = mus + (mu or 0), sigmas + (sigma or 0)
        history.append(Skill().changed(mus, sigmas).rating)
    return history


def _rated() -> QuerySet[Seat]:
    return Seat.objects.filter(mu_change__isnull=False, race__voided=False)

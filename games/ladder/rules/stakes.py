"""The ladder's arithmetic: OpenSkill, with the deal as the opponent."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from openskill.models import PlackettLuce, PlackettLuceRating

from games.ladder.rules.bands import band_of, middle_of

_DEAL_SIGMA = 60
_LEAST_SIGMA, _FIRST_SIGMA = 40, 220
# A win lifts nobody further than this above the deal's rating. Otherwise a player who never loses
# would gain points without limit.
_LARGEST_LEAD = 600


def _undamped(*_: object) -> float:
    """OpenSkill's gamma. Its default is for teams, and would settle a new rating too slowly."""
    return 1


# In rating points. Once a rating has settled, a lead of 200 wins three games in four.
_MODEL = PlackettLuce(beta=110, tau=10, gamma=_undamped)


class LadderSkill(NamedTuple):
    """The defaults are a newcomer's. The rating is OpenSkill's mu itself: the cautious estimate,
    mu less three sigma, would rise with every game played."""

    rating: int = 1000
    sigma: float = _FIRST_SIGMA

    def changed(self, points: int, sigma: float) -> Self:
        """The bounds matter only once games have been voided."""
        return type(self)(
            self.rating + points, min(max(self.sigma + sigma, _LEAST_SIGMA), _FIRST_SIGMA)
        )


class Stakes(NamedTuple):
    deal_rating: int
    win: int
    loss: int  # negative
    sigma_change: float


def next_stakes(skill: LadderSkill) -> Stakes:
    """Of the player's next game, whichever deal of their band it gets."""
    return stakes_of(skill, middle_of(band_of(skill.rating)))


def stakes_of(skill: LadderSkill, deal_rating: int) -> Stakes:
    won, lost = (_after(skill, deal_rating, ranks) for ranks in ([1, 2], [2, 1]))
    win, loss = round(won.mu) - skill.rating, round(lost.mu) - skill.rating
    room = max(deal_rating + _LARGEST_LEAD - skill.rating, 0)
    return Stakes(deal_rating, min(max(win, 1), room), min(loss, -1), won.sigma - skill.sigma)


def _after(skill: LadderSkill, deal_rating: int, ranks: Sequence[float]) -> PlackettLuceRating:
    sides = [[_MODEL.rating(*skill)], [_MODEL.rating(deal_rating, _DEAL_SIGMA)]]
    return _MODEL.rate(sides, list(ranks))[0][0]

from itertools import pairwise

from django import template

from accounts.models import Player
from games.ladder.queries import LadderRating
from games.ladder.rules.tiers import TIERS
from games.models import Kind
from siteconfig.current import site

_DRAWN_WIDTH = 200  # in points, of the first tier and the last, which have one end each

register = template.Library()


@register.inclusion_tag("ladder/tier.html")
def ladder_tier(rating: LadderRating) -> dict[str, object]:
    """The rating's tier and the way to the next, with a stair for each tier."""
    starts = [tier.lowest for tier in TIERS[1:]]
    ends = pairwise([starts[0] - _DRAWN_WIDTH, *starts, starts[-1] + _DRAWN_WIDTH])
    stairs = [
        (tier, min(max(rating.skill.rating - low, 0), high - low), high - low)
        for tier, (low, high) in zip(TIERS, ends, strict=True)
    ]
    return {"rating": rating, "stairs": stairs}


@register.inclusion_tag("ladder/login_warning.html", takes_context=True)
def ladder_warning(context: template.Context, guest: Player | None) -> dict[str, object]:
    """Goes above any way for a guest to log in."""
    return {
        "count": guest.games.filter(kind=Kind.LADDER, ranked=True).count() if guest else 0,
        "signup_url": site().offers_sign_up and context.get("signup_url"),
    }

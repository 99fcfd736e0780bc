"""`{% open_games games %}` lists games that their player can resume."""

from django import template
from django.db.models import QuerySet

from games.models import Game

register = template.Library()

MOST_LISTED = 50


@register.inclusion_tag("play/open_games.html")
def open_games(games: QuerySet[Game], can_resign: bool = False) -> dict[str, object]:
    listed = games.select_related("daily", "race")[:MOST_LISTED]
    unlisted = games.count() - MOST_LISTED if len(listed) == MOST_LISTED else 0
    return {"games": listed, "unlisted": unlisted, "can_resign": can_resign}

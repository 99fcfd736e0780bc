"""Filters that write games and results as players read them."""

from django import template

from games.common.formats import clock, points, rating
from games.models import Game
from games.models.names import local_nickname

register = template.Library()
register.filter(clock)
register.filter(local_nickname)
register.filter(points)
register.filter(rating)


@register.filter
def terms(game: Game) -> str:
    return game.description


@register.filter
def signed(change: int) -> str:
    return f"{'−' if change < 0 else '+'}{abs(change)}"


@register.filter
def squares(game: Game) -> str:
    """Progress towards a win, for sharing: it tells nothing of the cards."""
    filled = 8 * game.home // 52
    return "🟩" * filled + "⬜" * (8 - filled)

"""Tags and filters that show games and results as players read them."""

from django import template
from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.common.encoding import to_json
from games.common.formats import clock, points, rating
from games.models import Game
from games.models.names import local_nickname

MOST_LISTED = 50

register = template.Library()
register.filter(clock)
register.filter(local_nickname)
register.filter(points)
register.filter(rating)


@register.filter
def signed(change: int) -> str:
    return f"{'−' if change < 0 else '+'}{abs(change)}"


@register.filter
def squares(game: Game) -> str:
    """Progress towards a win, for sharing: it tells nothing of the cards."""
    filled = 8 * game.home // 52
    return "🟩" * filled + "⬜" * (8 - filled)


@register.inclusion_tag("play/open_games.html")
def open_games(games: QuerySet[Game], can_resign: bool = False) -> dict[str, object]:
    """Lists games that their player can resume."""
    listed = games.select_related("daily", "race")[:MOST_LISTED]
    unlisted = games.count() - MOST_LISTED if len(listed) == MOST_LISTED else 0
    return {"games": listed, "unlisted": unlisted, "can_resign": can_resign}


@register.filter
def struct_script(value: object, element_id: str) -> SafeString:
    """As `json_script`, for msgspec's structs. It is many times faster on a long replay."""
    text = to_json(value).decode()
    for unsafe in "<>&":
        text = text.replace(unsafe, f"\\u{ord(unsafe):04X}")
    script = '<script id="{}" type="application/json">{}</script>'
    return format_html(script, element_id, mark_safe(text))

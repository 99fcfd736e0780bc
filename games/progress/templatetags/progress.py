"""Tags that show trophies. Their styles are in static/css/trophies.css."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.progress.queries.trophies import Trophies
from games.progress.rules.pictures import picture_url
from games.progress.rules.trophies import TROPHIES

MOST_IN_A_ROW = 6

register = template.Library()


@register.simple_tag
def trophy_picture(symbol: str) -> SafeString:
    picture = '<svg class="trophy-picture table-only" aria-hidden="true"><use href="{}"/></svg>'
    return format_html(picture, picture_url(symbol))


@register.inclusion_tag("progress/latest.html")
def latest_trophies(trophies: Trophies, is_own: bool = False) -> dict[str, object]:
    """A panel with a row of them. Another's is left out while it would be empty."""
    earned = trophies.earned
    counts = {"count": len(earned), "total": len(TROPHIES)}
    return {"latest": earned[:MOST_IN_A_ROW], "is_own": is_own, **counts}

from django import template
from django.utils.formats import get_format, number_format
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import pgettext

from games.common.pages import viewer_of
from games.events.queries.events import events_for
from games.events.queries.standings import EntrantRow
from games.events.rules import format_all_points, format_points

register = template.Library()
_COMING_LISTED = 10


@register.inclusion_tag("events/coming.html", takes_context=True)
def coming_events(context: template.Context) -> dict[str, object]:
    """Lists the viewer's events, on the pages of other features."""
    coming = events_for(viewer_of(context["request"])).filter(ended_at=None)
    return {"events": coming[:_COMING_LISTED]}


@register.filter
def event_points(value: float) -> str:
    return number_format(format_points(value))


@register.filter
def round_cells(row: EntrantRow) -> str:
    """A cell for each round. A page has up to 3,000, which a template's loop is too slow for."""
    points = format_all_points(row.round_points, get_format("DECIMAL_SEPARATOR"))
    cells = [text if earned else "–" for text, earned in zip(points, row.numerators, strict=True)]
    for number in row.void_rounds:
        voided = pgettext("game status", "Voided")
        cells[number - 1] = format_html('<span class="tag">{}</span>', voided)
    return mark_safe("".join(f"<td>{cell}</td>" for cell in cells))

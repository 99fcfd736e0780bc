from django import template
from django.utils.formats import number_format

from games.common.pages import viewer_of
from games.events.queries.events import events_for
from games.events.rules import format_points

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

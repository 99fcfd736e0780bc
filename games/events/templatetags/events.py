"""`{% coming_events %}` lists the viewer's events, on the pages of other features."""

from django import template

from games.common.pages import viewer_of
from games.events.queries import events

register = template.Library()


@register.inclusion_tag("events/coming.html", takes_context=True)
def coming_events(context: template.Context) -> dict[str, object]:
    return {"events": events.coming_events(viewer_of(context["request"]))}

"""The viewer's unread count for the top bar, and names for the invitation form."""

from contextlib import suppress

from django import template

from accounts.models import Player
from games.common.errors import DATABASE_AWAY
from games.models import Relation
from games.social.queries import related_to, unread_count

register = template.Library()

_NAMES_SUGGESTED = 100


@register.simple_tag
def unread(player_id: str) -> int:
    with suppress(*DATABASE_AWAY):  # the page that explains an outage has a bar too
        return unread_count(int(player_id)) if player_id else 0
    return 0


@register.filter
def followed_names(player: Player) -> list[str]:
    names = related_to(player, Relation.Kind.FOLLOW).values_list("username", flat=True)
    return list(names[:_NAMES_SUGGESTED])

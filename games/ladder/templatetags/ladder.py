"""`{% ladder_warning request.guest %}` goes above any way for a guest to log in."""

from django import template

from accounts.models import Player
from games.models import Kind
from siteconfig.current import site

register = template.Library()


@register.inclusion_tag("ladder/login_warning.html", takes_context=True)
def ladder_warning(context: template.Context, guest: Player | None) -> dict[str, object]:
    return {
        "count": guest.games.filter(kind=Kind.LADDER, ranked=True).count() if guest else 0,
        "signup_url": site().offers_sign_up and context.get("signup_url"),
    }

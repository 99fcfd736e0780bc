"""Tags and filters for the pages and links that log a player in."""

from typing import Any

from django import template
from django.http import HttpRequest

from accounts import access, signup
from accounts.models import working_connections
from accounts.provider_policy import Policy

register = template.Library()
register.filter(access.is_due_for_renewal)


@register.filter
def is_working(connection: Any) -> bool:
    return working_connections().filter(pk=connection.pk).exists()


@register.filter
def opens_sign_up(provider: Any) -> bool:
    return Policy.of(provider.app.settings).opens_sign_up


@register.filter
def may_sign_up(request: HttpRequest) -> bool:
    """Unlike `this_site.offers_sign_up`, it counts an invitation that the visitor has opened."""
    return signup.is_open(signup.invitation_of(request))


@register.simple_tag(takes_context=True)
def return_url(context: Any) -> str:
    """Where to go after logging in: this page, or from an account form the page that led to it."""
    request = context.get("request")
    if request is None:  # an error page
        return ""
    if request.path.startswith("/accounts/"):
        return context.get("redirect_field_value") or ""
    return str(request.get_full_path())

from typing import Any

from django import template

register = template.Library()


@register.simple_tag(takes_context=True)
def return_url(context: Any) -> str:
    """Where to go after logging in: this page, or from an account form the page that led to it."""
    request = context.get("request")
    if request is None:  # an error page
        return ""
    if request.path.startswith("/accounts/"):
        return context.get("redirect_field_value") or ""
    return str(request.get_full_path())

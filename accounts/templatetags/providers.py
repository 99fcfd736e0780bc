from typing import Any

from django import template

from accounts import access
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

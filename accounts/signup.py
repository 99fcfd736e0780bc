"""Who may sign up, and the making of an account."""

from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import naming
from accounts.models import Invitation, Player, require_free
from accounts.sessions import stay_logged_in
from accounts.signals import guest_signed_up
from siteconfig.current import site
from siteconfig.models import Settings

INVITATION = "invitation"  # its code, in the session


def is_open(invitation: str) -> bool:
    if site().sign_up == Settings.SignUp.INVITATION:
        return usable(invitation).exists()
    return site().sign_up == Settings.SignUp.OPEN


def invitation_of(request: HttpRequest) -> str:
    return str(request.session.get(INVITATION, ""))


def usable(code: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(code=code, places__gt=0, expires_at__gt=timezone.now())


def open_account(request: Any, player: Player, invitation: str | None) -> None:
    """Saves a newcomer, or a guest under their new name. `invitation=None` skips that check."""
    was_guest, player.is_guest = player.is_guest, False
    player.date_joined = timezone.now()
    language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if language in dict(settings.LANGUAGES):
        player.preferences["language"] = language
    with transaction.atomic():
        naming.lock_names()
        try:
            require_free(player.username, None)
        except ValidationError:  # two tabs, or two people, chose one name at once
            raise _already_made(request) from None
        if was_guest and not Player.objects.filter(pk=player.pk, is_guest=True).exists():
            raise _already_made(request)
        if invitation is not None and site().sign_up != Settings.SignUp.OPEN:
            if not is_open(invitation):
                raise ImmediateHttpResponse(render(request, "account/signup_closed.html"))
            usable(invitation).update(places=F("places") - 1)
        player.save()
        if was_guest:
            guest_signed_up.send(Player, player=player)
            if getattr(request, "guest", None) == player:
                stay_logged_in(request, player)


def _already_made(request: HttpRequest) -> Exception:
    messages.error(request, _("That name has just been signed up. If it was you, log in."))
    error: Exception = ImmediateHttpResponse(redirect("account_login"))
    return error

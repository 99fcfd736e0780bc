"""Logging in through an OpenID Connect provider. allauth speaks the protocol."""

import logging
from typing import Any

import requests
from allauth.account.adapter import get_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.decorators import rate_limit
from allauth.socialaccount import forms
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.openid_connect import views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import signup, spelling
from accounts.addresses import holders_of
from accounts.models import Player
from admission import WaitingRoom

logger = logging.getLogger(__name__)

_SECONDS_TO_ANSWER = 10
_waiting = WaitingRoom(16)
ADMITS_ALL = "admits_all"  # in a provider's settings: its users may sign up when others may not


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "no_password": _("Set a password first, or you would have no way to log in."),
    }

    def new_user(self, request: HttpRequest, sociallogin: Any) -> Player:
        """Never the guest, since this one is only kept in the session until a name is chosen."""
        return Player()

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        offered = str(data.get("username") or data.get("name") or "").partition("@")[0]
        sociallogin.user.username = offered[: spelling.LONGEST]
        return sociallogin.user

    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        return _admits_all(sociallogin) or signup.is_open(signup.invitation_of(request))

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> Player:
        """Keeps an address only if the provider vouches for it, and no account has it."""
        player: Player = get_adapter().new_user(request)
        player.username = form.cleaned_data["username"]
        player.set_unusable_password()
        sociallogin.user = player
        sociallogin.email_addresses = [
            each
            for each in sociallogin.email_addresses
            if each.verified and not holders_of(each.email)
        ]
        invitation = None if _admits_all(sociallogin) else signup.invitation_of(request)
        signup.open_account(request, player, invitation)
        sociallogin.save(request)
        return player

    def get_requests_session(self) -> requests.Session:
        return _Session()

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> None:
        if details.get("exception"):
            logger.warning("Could not log in through %s: %r", provider.name, details["exception"])
        elif request.user.is_authenticated and "state" not in details["extra_context"]:
            raise ImmediateHttpResponse(redirect("play"))  # they went back to a finished login


class NameForm(forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]


class _Session(requests.Session):
    def request(self, *args: Any, **kwargs: Any) -> requests.Response:
        kwargs["timeout"] = _SECONDS_TO_ANSWER
        with _waiting.aside():
            return super().request(*args, **kwargs)


@never_cache
@require_POST
@rate_limit(action="login")  # type: ignore[untyped-decorator]
def start(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Leaves by a refresh: our content security policy lets no form redirect to another site."""
    try:
        response: HttpResponse = views.login(request, provider_id)
    except (requests.RequestException, KeyError) as error:  # it is down, or is no provider
        logger.warning("Could not read the configuration of %s: %r", provider_id, error)
        context = {"is_unreachable": True}
        return render(request, "socialaccount/authentication_error.html", context, status=502)
    if address := response.get("Location"):
        response = render(request, "socialaccount/leaving.html", {"address": address})
        response["Refresh"] = f"0; url={address}"
    return response


def _admits_all(sociallogin: Any) -> bool:
    return bool(sociallogin.provider.app.settings.get(ADMITS_ALL))

"""Logging in through an OpenID Connect provider. allauth speaks the protocol."""

import logging
import time
from datetime import datetime
from typing import Any

import requests
from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.decorators import rate_limit
from allauth.socialaccount import forms
from allauth.socialaccount import views as social
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView, OAuth2LoginView
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import access, addresses, signup, spelling
from accounts.models import Player, Provider, working_connections
from accounts.openid_client import Client, DiscoveryError
from admission.gate import WaitingRoom

logger = logging.getLogger(__name__)

_SECONDS_TO_ANSWER = 10
_SECONDS_TO_CHOOSE_A_NAME = 3600
_NAME_DEADLINE = "openid_name_due"  # in the session
_waiting = WaitingRoom(16)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "no_password": _("Set a password first, or you would have no way to log in."),
    }

    def pre_social_login(self, request: Any, sociallogin: Any) -> None:
        data, provider = sociallogin.account.extra_data, _provider_of(sociallogin)
        player = sociallogin.user if sociallogin.is_existing else None
        if not provider.policy.allows(data["userinfo"] | data["id_token"]):
            logger.warning("Refused a login through %s, for want of its domain or claim", provider)
            if player and player.vouched_by_id == provider.pk:
                _record_vouch(player, provider, timezone.now() - access.VOUCH_LASTS)
            raise ImmediateHttpResponse(_failure(request, 403, is_not_allowed=True))
        is_connecting = sociallogin.state.get("process") == "connect"
        if player is None and is_connecting and request.user.is_authenticated:
            player = request.user
            # Someone else logged in at the provider, as on a shared computer. Connecting them would
            # give them this account.
            if access.is_due_for_renewal(player) and _is_connected(player, provider):
                raise ImmediateHttpResponse(_failure(request, 403, is_someone_else=True))
        if player is None:
            request.session[_NAME_DEADLINE] = time.time() + _SECONDS_TO_CHOOSE_A_NAME
        elif access.can_vouch(provider, player):
            _record_vouch(player, provider, timezone.now())

    def validate_disconnect(self, account: Any, accounts: Any) -> None:
        """allauth's own check counts every other connection, even one that no longer works."""
        others = working_connections().filter(user=account.user).exclude(pk=account.pk)
        if not (account.user.has_usable_password() or others.exists()):
            raise self.validation_error("no_password")

    def new_user(self, request: HttpRequest, sociallogin: Any) -> Player:
        """Never the guest, since this one is only kept in the session until a name is chosen."""
        return Player()

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        offered = str(data.get("username") or data.get("name") or "").partition("@")[0]
        sociallogin.user.username = offered[: spelling.LONGEST]
        return sociallogin.user

    def is_open_for_signup(self, request: HttpRequest, sociallogin: Any) -> bool:
        policy = _provider_of(sociallogin).policy
        return policy.opens_sign_up or signup.is_open(signup.invitation_of(request))

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> Player:
        """Keeps an address only if the provider vouches for it, and no account has it."""
        provider = _provider_of(sociallogin)
        player: Player = get_adapter().new_user(request)
        player.username = form.cleaned_data["username"]
        player.set_unusable_password()
        if access.can_vouch(provider, player):
            player.vouched_by, player.vouched_at = provider, timezone.now()
        proved = [each.email for each in sociallogin.email_addresses if each.verified]
        # allauth would drop an address that another account merely waits to confirm.
        sociallogin.user, sociallogin.email_addresses = player, []
        invitation = None if provider.policy.opens_sign_up else signup.invitation_of(request)
        signup.open_account(request, player, invitation)
        sociallogin.save(request)
        if proved and _is_free(proved[0]):
            addresses.add_confirmed(player, proved[0])
        return player

    def get_requests_session(self) -> requests.Session:
        return _Session()

    def on_authentication_error(self, request: HttpRequest, provider: Any, **details: Any) -> None:
        if error := details.get("exception"):
            reason = f"{error!r}, from {error.__cause__!r}" if error.__cause__ else repr(error)
            logger.warning("Could not log in through %s: %.500s", provider.name, reason)
        elif "state" in details["extra_context"]:
            said = [request.GET.get(name, "")[:200] for name in ("error", "error_description")]
            logger.warning("%s refused a login: %r, %r", provider.name, *said)
        elif request.user.is_authenticated:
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
    """Redirects by a Refresh header, since our CSP lets no form redirect to another site."""
    response = _through_provider(OAuth2LoginView, request, provider_id)
    if address := response.get("Location"):
        response = render(request, "socialaccount/leaving.html", {"address": address})
        response["Refresh"] = f"0; url={address}"
    return response


@never_cache
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    return _through_provider(OAuth2CallbackView, request, provider_id)


@never_cache
def choose_name(request: HttpRequest) -> Any:
    """A pending sign-up expires after an hour, or when its provider is deleted."""
    if request.session.get(_NAME_DEADLINE, 0) < time.time():
        return redirect("account_login")
    try:
        return social.signup(request)
    except SocialApp.DoesNotExist:
        return redirect("account_login")


@never_cache
@login_required
def renew(request: Any) -> HttpResponse:
    """For someone whose access has lapsed. It offers to connect rather than to log in, so it
    also serves a player who has lost their connection, as by resetting their password."""
    back_to = get_next_redirect_url(request) or "/"
    if not access.is_due_for_renewal(request.user):
        return redirect(back_to)
    able = [each for each in Provider.objects.all() if access.can_vouch(each, request.user)]
    providers = [(each, _is_connected(request.user, each)) for each in able]
    context = {"providers": providers, "back_to": back_to}
    return render(request, "socialaccount/renew.html", context)


def _through_provider(view: Any, request: HttpRequest, provider_id: str) -> HttpResponse:
    if not Provider.objects.filter(provider_id=provider_id).exists():
        raise Http404
    try:
        response: HttpResponse = view.adapter_view(Client(request, provider_id))(request)
    except DiscoveryError as error:
        logger.warning("Could not read the configuration of %s: %s", provider_id, error)
        # Not 502, which the service worker takes for our own outage.
        return _failure(request, 424, is_unreachable=True)
    return response


def _failure(request: HttpRequest, status: int, **context: bool) -> HttpResponse:
    return render(request, "socialaccount/authentication_error.html", context, status=status)


def _record_vouch(player: Player, provider: Provider, moment: datetime) -> None:
    player.vouched_by, player.vouched_at = provider, moment
    player.save(update_fields=["vouched_by", "vouched_at"])


def _is_connected(player: Player, provider: Provider) -> bool:
    return working_connections().filter(user=player, provider=provider.provider_id).exists()


def _is_free(address: str) -> bool:
    try:
        validate_email(address)
    except ValidationError:
        return False
    return len(address) <= 254 and not addresses.holders_of(address)


def _provider_of(sociallogin: Any) -> Provider:
    provider: Provider = Provider.objects.get(pk=sociallogin.provider.app.pk)
    return provider

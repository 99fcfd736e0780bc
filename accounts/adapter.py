"""allauth's account adapter. It limits guesses at a password, and lets a guest sign up or log in
and keep their games."""

from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from accounts import naming, signup
from accounts.addresses import holders_of
from accounts.mail import MailAdapter
from accounts.models import Player, named
from accounts.services import change_preferences
from accounts.signals import guest_logged_in, guest_logging_in


class HideGuestMiddleware(MiddlewareMixin):
    """On account and admin pages, a guest is `request.guest`, not `request.user`. allauth would
    turn a logged-in user away from the sign-up and login forms."""

    def process_request(self, request: Any) -> None:
        has_forms = request.path.startswith(("/accounts/", "/admin/"))
        if has_forms and getattr(request.user, "is_guest", False):
            request.guest = Player.objects.get(pk=request.user.pk)
            request.user = AnonymousUser()


class Adapter(MailAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That email address and password do not match."),
        "email_taken": _("Another account has that email address."),
        "enter_current_password": _("That is not your password."),
        "too_many_login_attempts": _(
            "Too many failed login attempts. Wait five minutes, or reset your password."
        ),
    }

    def new_user(self, request: Any) -> Player:
        """A guest who signs up becomes the account, and so keeps every game as it is."""
        return getattr(request, "guest", None) or Player()

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return signup.is_open(signup.invitation_of(request))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return naming.clean_name(username)

    def save_user(self, request: Any, user: Player, form: Any, commit: bool = True) -> Player:
        super().save_user(request, user, form, commit=False)  # hashing is slow: hold no lock for it
        signup.open_account(request, user, signup.invitation_of(request))
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """Counts guesses for each account. allauth counts them for each Host header and each
        spelling of a name, both of which a guesser can vary. The counter's key includes the
        password's hash, so a new password lifts the lock."""
        login = credentials["username"]  # allauth passes an email address here too
        player = _find(login)
        key = f"account {player.pk} {player.password}" if player else f"unknown {login.lower()}"
        if not ratelimit.consume(request, action="guess_password", key=key):
            raise self.validation_error("too_many_login_attempts")
        # By its exact name, so that the only account tried is the one that was counted.
        name = player.username if player else ""
        user = super().authenticate(request, username=name, password=credentials["password"])
        if user:
            ratelimit.clear(request, action="guess_password", key=key)
        return user

    def login(self, request: Any, user: Player) -> None:
        guest = getattr(request, "guest", None)
        if guest is not None and guest != user:
            guest_logging_in.send(Player, guest=guest, account=user)
            with transaction.atomic():
                guest_logged_in.send(Player, guest=guest, account=user)
                _add_preferences(guest, user)
                guest.delete()
        super().login(request, user)


def _find(login: str) -> Player | None:
    return named(login).first() or (next(iter(holders_of(login)), None) if "@" in login else None)


def _add_preferences(guest: Player, account: Player) -> None:
    """Where both have set one, the account's wins."""
    new = {key: value for key, value in guest.preferences.items() if key not in account.preferences}
    with suppress(ValueError):  # together they are too large to store
        change_preferences(account, new)

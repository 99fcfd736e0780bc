"""Lets a guest sign up or log in. To allauth a guest must look like nobody at all."""

import contextlib
from collections.abc import Callable
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.lock import LockingAdapter
from accounts.mail import MailAdapter
from accounts.models import Player
from accounts.sessions import stay_logged_in
from accounts.signals import guest_logged_in, guest_logging_in, guest_signed_up


def set_guests_aside(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: where one logs in, a guest is `request.guest` and not `request.user`."""

    def middleware(request: Any) -> HttpResponse:
        if request.path.startswith(("/accounts/", "/admin/")) and getattr(
            request.user, "is_guest", False
        ):
            request.guest = Player.objects.get(pk=request.user.pk)
            request.user = AnonymousUser()
        return get_response(request)

    return middleware


class Adapter(LockingAdapter, MailAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": _("That name is taken."),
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

    def save_user(self, request: Any, user: Player, form: Any, commit: bool = True) -> Player:
        was_guest, user.is_guest = user.is_guest, False
        user.date_joined = timezone.now()
        super().save_user(request, user, form, commit=False)  # hashing is slow: hold no lock for it
        with contextlib.suppress(IntegrityError), transaction.atomic():
            if not was_guest or Player.objects.filter(pk=user.pk, is_guest=True).update(
                is_guest=False
            ):
                user.save()
                if was_guest:
                    guest_signed_up.send(Player, player=user)
                    stay_logged_in(request, user)
                return user
        # Two tabs, or two people, chose one name at once.
        messages.error(request, _("That name has just been signed up. If it was you, log in."))
        raise ImmediateHttpResponse(redirect("account_login"))

    def login(self, request: Any, user: Player) -> None:
        guest = getattr(request, "guest", None)
        if guest is not None and guest != user:
            guest_logging_in.send(Player, guest=guest, account=user)
            with transaction.atomic():
                guest_logged_in.send(Player, guest=guest, account=user)
                guest.delete()
        super().login(request, user)

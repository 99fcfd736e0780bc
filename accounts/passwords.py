"""allauth's pages for changing and resetting a password, and what else each must do."""

from typing import Any

from allauth.account import forms, views
from allauth.account.utils import user_pk_to_url_str
from django.contrib import messages
from django.contrib.auth.password_validation import UserAttributeSimilarityValidator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts import addresses
from accounts.models import Player
from accounts.sessions import stay_logged_in
from siteconfig.current import site


def reset_path(player: Player) -> str:
    """For an operator to pass on. Raises ValidationError if this player cannot log in."""
    if player.is_guest or player.is_bot:
        raise ValidationError(f"{player} is a guest or a bot, and has no password.")
    if not player.is_active:
        raise ValidationError(f"{player} is banned.")
    key = forms.default_token_generator.make_token(player)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(player), key])


class SimilarityValidator(UserAttributeSimilarityValidator):
    def get_error_message(self) -> str:
        """Django's sentence has the field's name in it, which is not translated."""
        return _("The password is too similar to your name or your email address.")


class _StayLoggedInMixin:
    def form_valid(self: Any, form: Any) -> HttpResponse:
        player = form.user
        player.set_password(form.cleaned_data["password1"])  # hashing is slow: hold no lock for it
        # Open sockets check their login at the commit, so the session must be ready by then.
        with transaction.atomic():
            player.save(update_fields=["password"])
            addresses.pending_for(player).delete()  # an intruder may have asked for it
            stay_logged_in(self.request, player)
        done = _("Your password is changed, and your other devices are logged out.")
        messages.success(self.request, done)
        return redirect(self.get_next_url() or "account")


class ChangeView(_StayLoggedInMixin, views.PasswordChangeView):  # type: ignore[misc]
    pass


class SetView(_StayLoggedInMixin, views.PasswordSetView):  # type: ignore[misc]
    """For an account that was made through a provider, and so has no password."""

    template_name = "account/password_change.html"


class AskForResetForm(forms.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """allauth's own would also mail an address that waits to be confirmed."""
        address: str = self.cleaned_data["email"]
        self.users = [player for player in addresses.holders_of(address) if player.is_active]
        return address


class AskForResetView(views.PasswordResetView):  # type: ignore[misc]
    form_class = AskForResetForm

    def form_valid(self, form: Any) -> Any:
        if not site().sends_mail:  # which the page says, in place of the form
            return self.form_invalid(form)
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error("email", error)
            return self.form_invalid(form)


def reset_is_sent(request: HttpRequest) -> Any:
    if not site().sends_mail:
        return redirect("account_reset_password")
    return views.password_reset_done(request)


class ResetView(views.PasswordResetFromKeyView):  # type: ignore[misc]
    success_url = reverse_lazy("account_login")

    def form_valid(self, form: Any) -> Any:
        """Revokes any access that an intruder may have added. The new password ends sessions."""
        if form.user.has_usable_password():  # otherwise they log in through a provider
            form.user.socialaccount_set.all().delete()
        response = super().form_valid(form)
        AuthToken.objects.filter(user=form.user).delete()
        addresses.pending_for(form.user).delete()
        return response

"""Sign-up with a password.

Where the operator wants addresses verified, allauth would make the account first and lock it. A
mistyped address would then cost a guest their games, and every older account would be locked out.
Here nothing changes until the link is opened."""

from datetime import timedelta
from typing import Any

from allauth.account import forms, views
from allauth.account.adapter import get_adapter
from allauth.account.utils import complete_signup
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import addresses, naming, signup
from accounts.mail import on_our_site
from accounts.models import Application, Player
from siteconfig.current import site

_LIFETIME = timedelta(days=3)
_APPLIED = "application"  # in the session: its id, address and the page to go back to


class SignUpForm(forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if site().verifies_email:
            self.fields["email"].required, self.fields["email"].label = True, _("Email")

    def validate_unique_email(self, value: str) -> str:
        """allauth's own would let an unconfirmed address shut out its owner."""
        if addresses.confirmed_by(value):
            raise ValidationError(_("Another account has that email address."))
        return value


class SignUpView(views.SignupView):  # type: ignore[misc]
    form_class = SignUpForm

    def form_valid(self, form: SignUpForm) -> Any:
        if not site().verifies_email:
            return self._sign_up_at_once(form)
        try:
            application = _apply(self.request, form.cleaned_data)
        except ValidationError as error:
            form.add_error("email", error)
            return self.form_invalid(form)
        self.request.session[_APPLIED] = [application.pk, application.email, self.get_success_url()]
        return redirect("applied")

    def _sign_up_at_once(self, form: SignUpForm) -> Any:
        address = form.cleaned_data.pop("email")  # or allauth would make it active unconfirmed
        response = super().form_valid(form)
        if address and self.request.user.is_authenticated:
            try:
                addresses.ask_to_confirm(self.request, self.request.user, address)
            except ValidationError as error:
                lacks = _("Your account is made, but has no email address yet.")
                messages.error(self.request, f"{lacks} {error.message}")
                return redirect("account_email")
        return response


@never_cache
def applied(request: HttpRequest) -> HttpResponse:
    if _APPLIED not in request.session or request.user.is_authenticated:
        return redirect("account_login")
    return render(request, "account/applied.html", {"address": request.session[_APPLIED][1]})


@never_cache
def finish(request: Any, key: str) -> HttpResponse:
    """It takes a POST, since mail scanners open links."""
    application = _unexpired().filter(key=key).first()
    fault = _why_invalid(application)
    if application is None or fault or request.method != "POST":
        is_held = application and addresses.holders_of(application.email)
        context = {"application": application, "fault": fault, "takes_address": is_held}
        return render(request, "account/finish.html", context)
    guest = application.guest
    player = guest if guest and guest.is_guest else Player()
    player.username, player.password = application.name, application.password
    try:
        signup.open_account(request, player, application.invitation)
    except ImmediateHttpResponse as refusal:
        return refusal.response  # type: ignore[no-any-return]
    addresses.add_confirmed(player, application.email)
    own_id, _address, back_to = request.session.pop(_APPLIED, [None] * 3)
    Application.objects.filter(email=player.email).delete()
    if own_id == application.pk:  # whoever has only the link may not know the password
        return complete_signup(request, player, None, back_to)  # type: ignore[no-any-return]
    messages.success(request, _("Your account is ready. Log in to use it."))
    return redirect("account_login")


def _apply(request: Any, fields: dict[str, str]) -> Application:
    addresses.limit_confirmations(request, fields["email"])
    application = Application(
        name=fields["username"],
        email=fields["email"],
        password=make_password(fields["password1"]),
        guest=getattr(request, "guest", None),
        invitation=signup.invitation_of(request),
    )
    link = on_our_site(request, reverse("finish_signup", args=[application.key]))
    get_adapter().send_mail("account/email/finish", application.email, {"link": link})
    Application.objects.exclude(pk__in=_unexpired()).delete()
    application.save()
    return application


def _unexpired() -> QuerySet[Application]:
    return Application.objects.filter(created_at__gt=timezone.now() - _LIFETIME)


def _why_invalid(application: Application | None) -> str:
    """An application reserves nothing, so its name, address and invitation are checked again."""
    if application is None:
        return _("It has been used or cancelled, or it is more than three days old.")
    if not signup.is_open(application.invitation):
        used = _("That invitation has been used, or has run out.")
        return used if application.invitation else _("Sign-up is closed.")
    if addresses.confirmed_by(application.email):
        return _("Another account has that email address.")
    try:
        naming.clean_name(application.name)
    except ValidationError as error:
        return error.messages[0]
    return ""

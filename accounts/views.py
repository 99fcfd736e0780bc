import json
from typing import Any

from allauth.account.views import ConfirmEmailView
from allauth.decorators import rate_limit
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from knox.models import AuthToken

from accounts import addresses, naming, services, signup, tokens
from accounts.forms import DeletionForm, EmailForm, NameForm
from accounts.models import Player
from admission.json_limits import is_within_limits

MOST_TOKENS = 20


@require_POST
def change_preferences(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, Player):
        return JsonResponse({"code": "unauthorized", "message": "Log in first."}, status=401)
    try:
        if not is_within_limits(request.body):
            raise ValueError("too many values, or too deep")
        services.change_preferences(request.user, json.loads(request.body.decode("utf-8-sig")))
    except ValueError:
        message = "Preferences are a small JSON object."
        return JsonResponse({"code": "malformed", "message": message}, status=400)
    return HttpResponse(status=204)


@never_cache
@login_required
def account(request: Any) -> HttpResponse:
    held = AuthToken.objects.filter(user=request.user).order_by("-created")
    session_key, new_token = request.session.session_key, None
    if "revoke" in request.POST:
        held.filter(token_key=request.POST["revoke"]).delete()
        messages.success(request, _("That token no longer works."))
        return redirect("account")
    if request.method == "POST" and held.count() < MOST_TOKENS:
        if "make" in request.POST:  # the page's form, which a reload must not send again
            salt = tokens.make(request.user, session_key)
            return redirect(reverse("account", query={"new": salt}, fragment="tokens"))
        new_token = services.issue_token(request.user)  # a script, which reads this answer
    elif "new" in request.GET:
        new_token = tokens.recall(session_key, request.GET["new"])
    context = {"tokens": held, "new_token": new_token, "most_tokens": MOST_TOKENS}
    return render(request, "account/account.html", context)


@never_cache
@login_required
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def change_email(request: Any) -> HttpResponse:
    player = request.user
    form = EmailForm(player, request.POST if request.method == "POST" else None)
    if "action_remove" in request.POST:
        addresses.remove(player, request.POST.get("email", "").replace("\0", ""))
        return redirect("account_email")
    if form.is_valid():
        address = form.cleaned_data["email"]
        try:
            addresses.ask_to_confirm(request, player, address)
        except ValidationError as error:
            form.add_error("email", error)
        else:
            sent = _("We have sent a link to %(address)s.") % {"address": address}
            messages.success(request, sent)
            return redirect("account_email")
    context = {
        "form": form,
        "pending": addresses.pending_for(player).last(),
        "is_confirmed": addresses.confirmed_by(player.email) == player,
    }
    return render(request, "account/email_change.html", context)


@never_cache
@login_required
def change_name(request: Any) -> HttpResponse:
    player = Player.objects.get(pk=request.user.pk)
    form = NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            naming.rename(player, form.cleaned_data["name"])
        except ValidationError as refusal:
            form.add_error("name", refusal)
        else:
            messages.success(request, _("Your name is changed."))
            return redirect("account")
    context = {"form": form, "next_change": naming.next_change(player)}
    return render(request, "account/name.html", context | {"days": naming.DAYS_BETWEEN_CHANGES})


@never_cache
def accept_invitation(request: HttpRequest, code: str) -> HttpResponse:
    """Keeps the code in the session, for a sign-up by password or through a provider."""
    if signup.usable(code).exists():
        request.session[signup.INVITATION] = code
    elif not signup.is_open(signup.invitation_of(request)):
        messages.error(request, _("That invitation has been used, or has run out."))
    return redirect("account_signup")


class ConfirmAddress(ConfirmEmailView):  # type: ignore[misc]
    def logout_other_user(self, confirmation: object) -> None:
        """allauth would log out any other account that opens the link, and so cut off its tables
        without warning. The page says whose address it is instead."""

    def get_context_data(self, **kwargs: Any) -> Any:
        context = super().get_context_data(**kwargs)
        if self.object:
            row = self.object.email_address
            context["takes_address"] = bool(set(addresses.holders_of(row.email)) - {row.user})
        return context


@never_cache
@login_required
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def delete_account(request: Any) -> HttpResponse:
    form = DeletionForm(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            services.delete_player(request.user)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            logout(request)
            messages.success(request, _("Your account and its games have been deleted."))
            return redirect("account_login")
    return render(request, "account/delete.html", {"form": form})


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Answers a failed CSRF check. Every login expires the forms that are open in other tabs."""
    again = escape_uri_path(request.path)
    if "next" in request.POST:
        again += "?" + urlencode({"next": request.POST["next"]})
    is_login = request.path in (reverse("account_login"), reverse("account_signup"))
    if is_login and request.user.is_authenticated:
        return redirect(again)  # which sends them on, if `next` is one of our pages
    has_form = request.path.startswith(("/accounts/", "/admin/"))
    return render(request, "403_csrf.html", {"again": again if has_form else None}, status=403)

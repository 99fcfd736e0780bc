import json
from typing import Any

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from knox.models import AuthToken

from accounts import services
from accounts.forms import DeletionForm
from accounts.models import Player

MOST_TOKENS = 20


@require_POST
def change_preferences(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, Player):
        return JsonResponse({"code": "unauthorized", "message": "Log in first."}, status=401)
    try:
        services.change_preferences(request.user, json.loads(request.body))
    except (ValueError, RecursionError):
        message = "Preferences are a small JSON object."
        return JsonResponse({"code": "malformed", "message": message}, status=400)
    return HttpResponse(status=204)


@never_cache
@login_required
def account(request: Any) -> HttpResponse:
    tokens = AuthToken.objects.filter(user=request.user).order_by("-created")
    new_token = None
    if "revoke" in request.POST:
        tokens.filter(token_key=request.POST["revoke"]).delete()
        messages.success(request, _("That token no longer works."))
        return redirect("account")
    if request.method == "POST" and tokens.count() < MOST_TOKENS:
        new_token = services.issue_token(request.user)
    context = {"tokens": tokens, "new_token": new_token, "most_tokens": MOST_TOKENS}
    return render(request, "account/account.html", context)


@never_cache
@login_required
def delete_account(request: Any) -> HttpResponse:
    form = DeletionForm(request.user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/delete.html", {"form": form})
    request.user.delete()
    logout(request)
    messages.success(request, _("Your account and its games have been deleted."))
    return redirect("account_login")

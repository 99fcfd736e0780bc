from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from games.common.admin.search import AnyCaseSearch
from games.common.batches import in_batches
from games.common.errors import ForbiddenError

HIDDEN = "Secret until the cards are public"
MOST_SUBJECTS = 500  # of one action, since "Select all" may mean a whole table


class KeysFirstPaginator(Paginator):  # type: ignore[type-arg]
    """Finds a page's keys before its rows, or a late page would join and sort every whole row."""

    object_list: Any

    def page(self, number: int | str) -> Any:
        page: Any = super().page(number)
        keys = list(page.object_list.values_list("pk", flat=True))
        page.object_list = self.object_list.filter(pk__in=keys)
        return page


class RecordAdmin(AnyCaseSearch):
    """Shows records that nobody adds, edits or deletes by hand: they change only by actions."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    paginator = KeysFirstPaginator

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_void_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("games.change_game"))

    def has_rule_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("accounts.change_player"))

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django would filter on any field in the query string, which could leak a secret deck."""
        allowed = {*(name for name in self.list_filter if isinstance(name, str)), "player", "round"}
        name, *rest = lookup.split("__")
        return name in allowed and set(rest) <= {"id", "exact", "gte", "lt", "isnull"}


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500, widget=forms.Textarea({"rows": 3, "class": "vLargeTextField"})
    )


def rule_on(
    request: Any,
    title: str,
    subjects: Iterable[Any],
    rule: Callable[[Any, Any, str], str | None],
    effect: str = "Ranks and streaks are repaired at once.",
) -> HttpResponse | None:
    """An admin action that asks for a reason, then calls `rule(subject, operator, reason)`,
    which may return what to tell the operator."""
    if isinstance(subjects, QuerySet):
        subjects = subjects[: MOST_SUBJECTS + 1]
    if len(subjects := list(subjects)) > MOST_SUBJECTS:
        messages.error(request, f"Select {MOST_SUBJECTS} at most.")
        return None
    form = ReasonForm(request.POST if "reason" in request.POST else None)
    if not form.is_valid():
        kept = ("action", "_selected_action", "select_across")
        selection = [(name, value) for name in kept for value in request.POST.getlist(name)]
        context = {"title": title, "subjects": subjects, "form": form, "selection": selection}
        context["effect"] = effect
        return TemplateResponse(
            request, "admin/reason.html", admin.site.each_context(request) | context
        )
    for [subject] in in_batches(subjects, most=1):
        try:
            outcome = rule(subject, request.user, form.cleaned_data["reason"])
        except ForbiddenError as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, outcome or f"{title}: done for {subject}.")
    return None

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from games.common.admin.base import RecordAdmin
from games.engine import MalformedError, Scoring, default_max_recycles
from games.engine.errors import RefusalError
from games.engine.rules import DRAWS
from games.events.queries.standings import standings_of
from games.events.services import plans, rulings
from games.models import Annulment, Entrant, Event
from games.models.event import LONGEST_BREAK, MOST_DAYS, MOST_ROUNDS, USUAL_BREAK
from games.models.game import DIFFICULTIES
from games.models.race import LONGEST_SECONDS, USUAL_SECONDS

_PLANNED = [name for name in plans.PLAN if name != "max_recycles"]
_LEADERS_SHOWN = 10
_GUEST_CHOICES = [("", "If it is a tournament"), (True, "Yes"), (False, "No")]


class PlanForm(forms.ModelForm):  # type: ignore[type-arg]
    round_count = forms.IntegerField(label="Rounds", min_value=1, max_value=MOST_ROUNDS, initial=3)
    best_of = forms.IntegerField(min_value=1, required=False, help_text="Empty counts all rounds")
    seconds = forms.IntegerField(min_value=1, max_value=LONGEST_SECONDS, initial=USUAL_SECONDS)
    break_seconds = forms.IntegerField(min_value=0, max_value=LONGEST_BREAK, initial=USUAL_BREAK)
    days = forms.IntegerField(min_value=1, max_value=MOST_DAYS, initial=1, help_text="For a league")
    draw = forms.TypedChoiceField(choices=[(draw, draw) for draw in DRAWS], coerce=int)
    scoring = forms.ChoiceField(choices=[(name.value, name.value) for name in Scoring])
    difficulty = forms.ChoiceField(choices=DIFFICULTIES)
    allows_guests = forms.NullBooleanField(
        widget=forms.Select(choices=_GUEST_CHOICES),
        help_text="A guest can see a league's deal, withdraw, and come back as someone else",
    )

    class Meta:
        model = Event
        fields = _PLANNED
        help_texts = {
            "starts_at": "In UTC",
            "time_zone": "Repeats keep the start's time of day in this zone, such as Europe/Paris",
        }

    def clean_allows_guests(self) -> bool:
        if (chosen := self.cleaned_data["allows_guests"]) is None:
            return self.cleaned_data.get("format") != Event.Format.LEAGUE
        return bool(chosen)

    def clean(self) -> None:
        if not self.errors:
            try:
                plans.apply_plan(Event(), self.plan)
            except MalformedError as refusal:
                raise forms.ValidationError(str(refusal)) from refusal

    @property
    def plan(self) -> dict[str, Any]:
        plan = dict(self.cleaned_data)
        if not self.instance.pk or {"draw", "scoring"} & set(self.changed_data):
            plan["max_recycles"] = default_max_recycles(plan["draw"], Scoring(plan["scoring"]))
        return plan


@admin.register(Event)
class EventAdmin(RecordAdmin):
    """An event that is added here is public. No deck is shown: a round's games have it."""

    form = PlanForm
    list_display = ["name", "code", "format", "status", "club", "is_listed", "starts_at", "repeat"]
    list_filter = ["is_listed", "status", "format"]
    list_select_related = ["club"]
    search_fields = ["name", "=code", "club__name"]
    ordering = ["-starts_at"]
    actions = ["cancel", "stop"]

    def has_add_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("games.add_event"))

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        is_open = obj is None or obj.status == Event.Status.SCHEDULED
        return is_open and bool(request.user.has_perm("games.change_event"))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["code", "status", "club", "maker", "is_listed", "leaders", "games"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return [*_PLANNED, *self.get_readonly_fields(request, obj)]

    def save_model(self, request: Any, obj: Event, form: Any, change: bool) -> None:
        if change:
            # After the admin's own transaction, since an edit may wait for the solver.
            edit = partial(plans.edit, plan=form.plan)
            transaction.on_commit(lambda: _apply_to_each(request, [obj], edit))
        else:
            obj.is_listed = True
            plans.apply_plan(obj, form.plan)
            obj.save()

    def leaders(self, event: Event) -> str:
        leaders = standings_of(event).rows[:_LEADERS_SHOWN]
        rows = ((row.rank, row.name, f"{row.points:.2f}") for row in leaders)
        return format_html_join("", "<div>{}. {}: {}</div>", rows)

    def games(self, event: Event) -> str:
        url = reverse("admin:games_game_changelist")
        rows = ((url, each.pk, each) for each in event.rounds.all())
        return format_html_join(" · ", '<a href="{}?round__id__exact={}">{}</a>', rows)

    @admin.action(
        description="Cancel the selected events, and their repeats", permissions=["change"]
    )
    def cancel(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        for event in _apply_to_each(request, events, plans.cancel):
            self.log_change(request, event, "Cancelled")
            self.message_user(request, f"{event} is cancelled.")

    @admin.action(description="Open no more rounds of the selected events", permissions=["change"])
    def stop(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        for event in _apply_to_each(request, events, plans.stop):
            self.log_change(request, event, "Stopped")
            self.message_user(request, f"{event} opens no more rounds.")


@admin.register(Entrant)
class EntrantAdmin(RecordAdmin):
    list_display = ["player", "nickname", "event", "state"]
    list_filter = ["state"]
    list_select_related = ["player", "event"]
    search_fields = ["=event__code", "event__name", "=player__username", "nickname"]
    ordering = ["-pk"]
    actions = ["remove", "readmit"]

    def has_remove_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("games.change_event"))

    @admin.action(description="Remove the selected entrants", permissions=["remove"])
    def remove(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self._set_removed(request, entrants, "Removed", removed=True)

    @admin.action(description="Let the selected entrants back in", permissions=["remove"])
    def readmit(self, request: HttpRequest, entrants: QuerySet[Entrant]) -> None:
        self._set_removed(request, entrants, "Let back in", removed=False)

    def _set_removed(
        self, request: HttpRequest, entrants: QuerySet[Entrant], done: str, removed: bool
    ) -> None:
        for entrant in entrants:
            rulings.set_removed(entrant.event, entrant.pk, removed)
            self.log_change(request, entrant, done)
            self.message_user(request, f"{done}: {entrant}.")


@admin.register(Annulment)
class AnnulmentAdmin(RecordAdmin):
    list_display = ["game", "reason", "organiser", "created_at"]
    list_select_related = ["game", "organiser"]
    ordering = ["-created_at"]


def _apply_to_each(
    request: HttpRequest, events: Iterable[Event], act: Callable[[Event], Event]
) -> list[Event]:
    """Returns the events for which it worked, and shows the operator any refusal."""
    done = []
    for event in events:
        try:
            done.append(act(event))
        except RefusalError as refusal:
            messages.error(request, f"{event}: {refusal}")
    return done

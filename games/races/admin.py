from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.common.admin.base import RecordAdmin, rule_on
from games.models import Race
from games.races.queries.races import race_standings
from games.races.services.voiding import set_race_voided


@admin.register(Race)
class RaceAdmin(RecordAdmin):
    list_display = [
        "code",
        "kind",
        "format",
        "phase",
        "names",
        "draw",
        "rated",
        "voided",
        "starts_at",
    ]
    list_filter = ["kind", "format", "rated", "voided", "draw"]
    search_fields = ["=code", "=seats__player__username"]
    search_help_text = "A room's code, or a player's whole name"
    fields = [
        "code",
        "kind",
        "format",
        "phase",
        "rated",
        "unrated_because",
        "voided",
        "draw",
        "starts_at",
        "scoring",
        "max_recycles",
        "seconds",
        "finished_at",
        "results",
        "page",
    ]
    actions = ["void", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Race]:
        return Race.objects.prefetch_related("seats__player").order_by("-pk")

    @admin.display(description="Players")
    def names(self, race: Race) -> str:
        return ", ".join(seat.name for seat in race.seats.all())

    def results(self, race: Race) -> str:
        admin_page = "admin:games_game_change"
        rows = (
            (rank, reverse(admin_page, args=[seat.game_id]), seat.name, p.home, p.score)
            for seat, p, rank, _ in race_standings(race).racers
            if seat.game_id
        )
        return format_html_join("", '<div>{}. <a href="{}">{}</a>: {} home, {} points</div>', rows)

    def page(self, race: Race) -> str:
        return format_html('<a href="{}">Watch</a>', reverse("race", args=[race.code]))

    @admin.action(description="Void the selected races", permissions=["void"])
    def void(self, request: HttpRequest, races: QuerySet[Race]) -> HttpResponse | None:
        return rule_on(request, "Void races", races, partial(set_race_voided, voided=True))

    @admin.action(description="Restore the selected races", permissions=["void"])
    def restore(self, request: HttpRequest, races: QuerySet[Race]) -> HttpResponse | None:
        return rule_on(request, "Restore races", races, partial(set_race_voided, voided=False))

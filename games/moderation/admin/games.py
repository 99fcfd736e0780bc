from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from accounts.models import named
from games.common.admin.base import HIDDEN, RecordAdmin, rule_on
from games.common.workers.general import in_worker
from games.models import Game
from games.moderation.rules import log_table, packed_log_table
from games.play.queries.logs import log_of, packed_logs_of
from games.play.queries.long_logs import is_long
from games.play.rules.packing import entry_count
from games.rankings.services.voiding import set_voided

void_result = partial(set_voided, voided=True)


def replay_link(game: Game) -> str:
    link = format_html('<a href="{}">Watch</a>', reverse("replay", args=[game.public_id]))
    if game.is_public:
        return link
    until = game.secret_until if game.is_over else None
    when = f"{until:%d %b, %H:%M} UTC" if until else "it is over"
    return format_html("{} (superusers only until {})", link, when)


@admin.register(Game)
class GameAdmin(RecordAdmin):
    list_display = [
        "public_id",
        "player",
        "kind",
        "status",
        "home",
        "score",
        "ms",
        "ranked",
        "via_api",
        "voided",
        "created_at",
    ]
    list_filter = ["kind", "status", "ranked", "via_api", "voided", "draw", "scoring", "created_at"]
    list_select_related = ["player"]
    search_fields = ["public_id"]
    search_help_text = "A game's id, or a player's whole name"
    actions = ["void", "restore"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        """Exact matches only, which the indexes can answer however many games there are."""
        if term := search_term.strip():
            queryset = queryset.filter(Q(public_id=term.lower()) | Q(player__in=named(term)))
        return queryset, False

    def get_fieldsets(self, request: Any, obj: Any = None) -> Any:
        # A log names cards, so it is as secret as the deck.
        cards = ["replay", "deck", "salt", "moves_played"]
        shows_cards = request.user.is_superuser or obj.is_public
        result = [
            ("status", "home", "score"),
            ("moves", "peeks", "hints", "ms"),
            ("ranked", "via_api", "voided"),
        ]
        options = [
            ("kind", "source", "difficulty", "daily", "race"),
            ("draw", "scoring", "max_recycles"),
        ]
        return [
            (None, {"fields": ["public_id", "player", ("created_at", "ended_at"), *options]}),
            ("Result", {"fields": result}),
            ("Cards", {"fields": cards} if shows_cards else {"fields": [], "description": HIDDEN}),
        ]

    def replay(self, game: Game) -> str:
        return replay_link(game)

    @admin.display(description="Log")
    def moves_played(self, game: Game) -> str:
        if is_long(game.seq):
            log = packed_logs_of([game])[game.pk]
            if entry_count(log) >= game.seq:  # else it has rows that are too damaged to pack
                return mark_safe(in_worker(packed_log_table, log, game.seq))
        return mark_safe(log_table(log_of(game)))

    @admin.action(description="Void the selected results", permissions=["void"])
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        return rule_on(request, "Void results", games, void_result)

    @admin.action(description="Restore the selected results", permissions=["void"])
    def restore(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        return rule_on(request, "Restore results", games, partial(set_voided, voided=False))

"""Players' puzzle ratings and attempts, how each puzzle fares, and withdrawing one."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import Player
from games.common.admin.base import RecordAdmin, rule_on
from games.models import Puzzler, PuzzleRating, PuzzleResult, WithdrawnPuzzle
from games.puzzles.queries.statistics import puzzles_matching, statistics_of
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.services.listing import set_unlisted


def _link(text: str, listing: str, **query: object) -> str:
    page = reverse(f"admin:games_{listing}_changelist", query=query)
    return format_html('<a href="{}">{}</a>', page, text)


@admin.register(Puzzler)
class PuzzlerAdmin(RecordAdmin):
    list_display = [
        "player",
        "rating",
        "attempts",
        "via_api",
        "on_the_board",
        "results",
        "rated_at",
    ]
    fields = [
        "player",
        "rating",
        "sigma",
        "attempts",
        "via_api",
        "on_the_board",
        "results",
        "rated_at",
    ]
    list_filter = ["is_unlisted", "via_api"]
    list_select_related = ["player"]
    search_fields = ["player__username"]
    ordering = ["-rating", "pk"]
    actions = ["unlist", "relist"]

    @admin.display(boolean=True)
    def on_the_board(self, row: Puzzler) -> bool:
        return row.player.is_active and not (row.is_unlisted or row.player.is_guest)

    def results(self, row: Puzzler) -> str:
        return _link("Results", "puzzleresult", player__id__exact=row.pk)

    @admin.action(description="Take them off the puzzles’ board", permissions=["rule"])
    def unlist(self, request: HttpRequest, rows: QuerySet[Puzzler]) -> HttpResponse | None:
        effect = "They keep their rating, and their attempts no longer move a puzzle’s."
        return self._rule(request, "Take off the puzzles’ board", rows, True, effect)

    @admin.action(description="Put them back on the puzzles’ board", permissions=["rule"])
    def relist(self, request: HttpRequest, rows: QuerySet[Puzzler]) -> HttpResponse | None:
        effect = "They return at once, with the rating that they have now."
        return self._rule(request, "Put back on the puzzles’ board", rows, False, effect)

    def _rule(
        self, request: HttpRequest, title: str, rows: QuerySet[Puzzler], unlisted: bool, effect: str
    ) -> HttpResponse | None:
        players = Player.objects.filter(pk__in=rows.values("pk"))
        return rule_on(request, title, players, partial(set_unlisted, unlisted=unlisted), effect)


@admin.register(PuzzleResult)
class PuzzleResultAdmin(RecordAdmin):
    list_display = ["first_at", "player", "of", "first_solved", "rating", "change", "attempts"]
    fields = [
        "player",
        "of",
        "attempts",
        "first_at",
        "first_solved",
        "rating",
        "change",
        "last_at",
        "last_solved",
        "solved_at",
        "due_at",
    ]
    list_filter = ["first_solved"]
    list_select_related = ["player"]
    search_fields = ["=player__username", "=puzzle"]
    search_help_text = "A player's whole name, or a puzzle's id"
    ordering = ["-pk"]

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        return lookup == "puzzle" or super().lookup_allowed(lookup, value, request)

    @admin.display(description="Puzzle")
    def of(self, result: PuzzleResult) -> str:
        return _link(result.puzzle, "puzzlerating", q=result.puzzle)


@admin.register(PuzzleRating)
class PuzzleAdmin(RecordAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Lists the catalogue, since a puzzle has no row until play has moved its rating."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        search = request.GET.get("q", "")
        page = Paginator(puzzles_matching(search), self.list_per_page).get_page(
            request.GET.get("p")
        )
        context = {"title": "Puzzles", "q": search, "page": page, "rows": statistics_of(list(page))}
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/puzzles.html", context)


class WithdrawalForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_puzzle(self) -> str:
        puzzle_id: str = self.cleaned_data["puzzle"]
        if puzzle_id not in catalogue():
            raise forms.ValidationError("No puzzle has that id. Capitals matter.")
        return puzzle_id


@admin.register(WithdrawnPuzzle)
class WithdrawnPuzzleAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = WithdrawalForm
    list_display = ["puzzle", "note", "withdrawn_at"]
    ordering = ["-withdrawn_at"]
    effect = "It is dealt no more, though its link still works. Delete this to bring it back."
    fieldsets = [(None, {"fields": ["puzzle", "note"], "description": effect})]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["puzzle"] if obj else []

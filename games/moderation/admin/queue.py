"""The review queue, and the record of what operators have decided."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.common.admin.base import HIDDEN, RecordAdmin, rule_on
from games.models import Flag, Game, NameReport, Ruling
from games.moderation.admin import names
from games.moderation.admin.games import replay_link, void_result


@admin.register(Flag)
class FlagAdmin(RecordAdmin):
    list_display = ["cause", "case", "replay", "is_open", "created_at"]
    fields = ["cause", "note", "result", "replay", "clues", "reporter", "is_open", "created_at"]
    list_filter = ["is_open", "cause"]
    list_select_related = ["game__player", "reporter"]
    ordering = ["-is_open", "-created_at", "-pk"]
    actions = ["void", "dismiss"]

    def case(self, flag: Flag) -> str:
        """The result, note and clues in one column, so that it is wide enough to read."""
        note = f"{flag.reporter}: {flag.note}" if flag.reporter else flag.note
        return format_html("<b>{}</b><p>{}</p>{}", self.result(flag), note, self.clues(flag))

    def result(self, flag: Flag) -> str:
        game = flag.game
        page = reverse("admin:games_game_change", args=[game.pk])
        return format_html(
            '<a href="{}">{}: {}, {}</a>', page, game.player, game.status, game.score
        )

    def replay(self, flag: Flag) -> str:
        return replay_link(flag.game)

    @admin.display(description="Evidence")
    def clues(self, flag: Flag) -> str:
        """Clues may name secret cards. A superuser can always see them on the replay's page."""
        if flag.evidence and flag.cause == Flag.Cause.SCOUTING and not flag.game.is_public:
            return HIDDEN
        links = ((reverse("replay", args=[game]), seq, text) for text, game, seq in flag.clues)
        return format_html_join("", '<div><a href="{}#move-{}">{}</a></div>', links)

    @admin.action(description="Void the flagged results", permissions=["void"])
    def void(self, request: HttpRequest, flags: QuerySet[Flag]) -> HttpResponse | None:
        games = Game.objects.filter(pk__in=flags.values("game"))
        return rule_on(request, "Void results", games, void_result)

    @admin.action(description="Dismiss the selected flags", permissions=["void"])
    def dismiss(self, request: Any, flags: QuerySet[Flag]) -> None:
        self.message_user(request, f"Flags dismissed: {flags.update(is_open=False)}.")


@admin.register(NameReport)
class NameReportAdmin(RecordAdmin):
    list_display = ["name", "now_called", "note", "reporter", "created_at"]
    list_display_links = None
    list_select_related = ["player", "reporter"]
    ordering = ["-created_at", "-pk"]
    actions = ["rename", "dismiss"]

    def now_called(self, report: NameReport) -> str:
        return _link_or_name(report.player, report.name)

    @admin.action(description="Take the reported names away", permissions=["rule"])
    def rename(self, request: HttpRequest, reports: QuerySet[NameReport]) -> HttpResponse | None:
        return names.take_away(request, [names.PlayerName(r.player, r.name) for r in reports])

    @admin.action(description="Dismiss the selected reports", permissions=["rule"])
    def dismiss(self, request: Any, reports: QuerySet[NameReport]) -> None:
        self.message_user(request, f"Reports dismissed: {reports.delete()[0]}.")


@admin.register(Ruling)
class RulingAdmin(RecordAdmin):
    list_display = ["created_at", "action", "about", "result", "reason", "made_by"]
    fields = ["created_at", "action", "about", "result", "reason", "made_by"]
    list_filter = ["action"]
    list_select_related = ["player", "game", "operator"]
    search_fields = ["player__username", "player_name", "game_public_id", "reason"]
    actions = ["restore_name"]

    @admin.action(description="Give back the names that these took away", permissions=["rule"])
    def restore_name(self, request: HttpRequest, rulings: QuerySet[Ruling]) -> HttpResponse | None:
        renamings = rulings.filter(action=Ruling.Action.RENAME)
        if taken := [names.PlayerName(r.player, r.player_name) for r in renamings if r.player]:
            return names.give_back(request, taken)
        self.message_user(request, "Those rulings have no name to give back.", messages.WARNING)
        return None

    @admin.display(description="Player", ordering="player_name")
    def about(self, ruling: Ruling) -> str:
        return _link_or_name(ruling.player, ruling.player_name)

    @admin.display(description="Game or name")
    def result(self, ruling: Ruling) -> str:
        if ruling.action in (Ruling.Action.RENAME, Ruling.Action.RESTORE_NAME):
            return ruling.player_name
        return _link_or_name(ruling.game, ruling.game_public_id)

    @admin.display(description="Operator", ordering="operator_name")
    def made_by(self, ruling: Ruling) -> str:
        return _link_or_name(ruling.operator, ruling.operator_name)


def _link_or_name(record: Model | None, name: str) -> str:
    if record is None:
        return name and f"{name} (deleted)"
    page = reverse(
        f"admin:{record._meta.app_label}_{record._meta.model_name}_change", args=[record.pk]
    )
    return format_html('<a href="{}">{}</a>', page, record)

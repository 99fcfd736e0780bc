from typing import Any

from django.contrib import admin
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from games.common.admin.base import RecordAdmin
from games.daily.board import DailyBoard
from games.models import Daily
from games.models.daily import today
from games.rankings.queries.leaderboards import size_of


@admin.register(Daily)
class DailyAdmin(RecordAdmin):
    list_display = ["day", "draw", "difficulty", "results"]
    list_filter = ["draw", "difficulty"]
    ordering = ["-day", "draw"]

    def get_fields(self, request: Any, obj: Any = None) -> Any:
        shows_cards = request.user.is_superuser or timezone.now() >= obj.secret_until
        cards = ["seed", "deck", "salt", "line"] if shows_cards else []
        return [*self.list_display, "commitment", "secret_until", *cards]

    def results(self, daily: Daily) -> str:
        if daily.day > today():
            return "Not open yet"
        board = reverse(
            "daily_board", args=[daily.day], query={"draw": daily.draw, "via_api": "true"}
        )
        count = size_of(DailyBoard.of(daily.day, daily.draw))
        return format_html('<a href="{}">{} on the board</a>', board, count)

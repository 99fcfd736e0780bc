from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import format_html

from accounts import access
from accounts.mail import on_our_site
from accounts.models import Player
from accounts.passwords import reset_path
from accounts.services import is_last_superuser
from accounts.signals import player_renamed
from games.common.admin.base import MOST_SUBJECTS, rule_on
from games.common.admin.search import AnyCaseSearch
from games.moderation.admin import names
from games.moderation.services.rulings import set_banned


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta:
        field_classes = {"username": forms.CharField}  # Django's would turn Mª into Ma


@admin.register(Player)
class PlayerAdmin(AnyCaseSearch, UserAdmin):  # type: ignore[type-arg]
    form = PlayerForm
    list_display = [
        "username",
        "email",
        "is_guest",
        "is_bot",
        "not_banned",
        "date_joined",
        "their_games",
    ]
    list_filter = [
        "is_guest",
        "is_bot",
        "is_active",
        "is_staff",
        ("vouched_at", admin.EmptyFieldListFilter),
    ]
    search_fields = ["username", "email"]
    ordering = ["-pk"]
    show_full_result_count = False
    actions = ["ban", "lift_ban", "rename", "restore_name", "make_reset_links", "let_stay"]
    readonly_fields = [
        "email",
        "is_guest",
        "is_bot",
        "not_banned",
        "date_joined",
        "last_login",
        "vouched_by",
        "vouched_at",
        "their_games",
    ]
    fieldsets = [
        (None, {"fields": ["username", "password", *readonly_fields]}),
        (
            "Running the site",
            {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        kept = ["is_staff", "is_superuser"] if obj and is_last_superuser(obj) else []
        return [*self.readonly_fields, *kept]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        """Superusers only: whoever can set a password or a permission can act as anyone."""
        return bool(request.user.is_superuser)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_ban_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("accounts.change_player"))

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "username" in form.changed_data:
            player_renamed.send(Player, player=obj)

    @admin.display(boolean=True)
    def not_banned(self, player: Player) -> bool:
        return player.is_active

    @admin.display(description="Games")
    def their_games(self, player: Player) -> str:
        games = reverse("admin:games_game_changelist")
        return format_html('<a href="{}?player__id__exact={}">Games</a>', games, player.pk)

    @admin.action(description="Make links that reset the passwords", permissions=["change"])
    def make_reset_links(self, request: Any, players: QuerySet[Player]) -> HttpResponse | None:
        chosen = list(players[: self.list_per_page + 1])
        try:
            if len(chosen) > self.list_per_page:
                raise ValidationError(f"Select {self.list_per_page} players at most.")
            links = [(player, on_our_site(request, reset_path(player))) for player in chosen]
        except ValidationError as refusal:
            self.message_user(request, refusal.message, messages.ERROR)
            return None
        for player in chosen:
            self.log_change(request, player, "Made a link to reset the password.")
        context = self.admin_site.each_context(request) | {"title": "Reset links", "links": links}
        return render(request, "admin/reset_links.html", context)

    @admin.action(description="Let them stay without a provider’s word", permissions=["change"])
    def let_stay(self, request: Any, players: QuerySet[Player]) -> None:
        count = access.stop_lapsing(players.exclude(vouched_at=None))
        self.message_user(
            request, f"Accounts that lapse no more, until they use a provider: {count}."
        )

    @admin.action(description="Ban the selected players", permissions=["ban"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        return rule_on(request, "Ban players", players, partial(set_banned, banned=True))

    @admin.action(description="Lift the ban on the selected players", permissions=["ban"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        return rule_on(request, "Lift bans", players, partial(set_banned, banned=False))

    @admin.action(description="Take the selected players' names away", permissions=["ban"])
    def rename(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        return names.take_away(request, map(names.PlayerName, players[: MOST_SUBJECTS + 1]))

    @admin.action(description="Give the selected players' names back", permissions=["ban"])
    def restore_name(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        return names.give_back(request, map(names.PlayerName, players[: MOST_SUBJECTS + 1]))

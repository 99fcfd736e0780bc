from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from games.clubs.services import clubs
from games.common.admin.base import RecordAdmin
from games.models import Club, Membership, Role


@admin.register(Club)
class ClubAdmin(RecordAdmin):
    """An operator can reword a club or delete it. Its invite and its webhook are not shown."""

    list_display = ["name", "slug", "time_zone", "created_at"]
    search_fields = ["name", "=slug"]
    ordering = ["-pk"]
    readonly_fields = ["slug", "time_zone", "needs_approval", "webhook_error", "created_at"]
    fields = ["name", "description", *readonly_fields]

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return bool(request.user.has_perm("games.change_club"))

    def has_delete_permission(self, request: Any, obj: Any = None) -> bool:
        return bool(request.user.has_perm("games.delete_club"))

    def save_model(self, request: HttpRequest, obj: Club, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Its members and events go with it, though nobody may delete those one by one."""
        return [f"{club}, with its events" for club in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Club) -> None:
        transaction.on_commit(lambda: clubs.delete_club(obj))  # the admin's view is atomic

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Club]) -> None:
        for club in queryset:
            self.delete_model(request, club)


@admin.register(Membership)
class MembershipAdmin(RecordAdmin):
    list_display = ["club", "player", "role", "joined_at"]
    list_filter = ["role"]
    list_select_related = ["club", "player"]
    search_fields = ["club__name", "=club__slug", "=player__username"]
    ordering = ["-pk"]
    actions = ["make_owner"]

    def has_transfer_permission(self, request: Any) -> bool:
        return bool(request.user.has_perm("games.change_club"))

    @admin.action(description="Make the selected member the owner", permissions=["transfer"])
    def make_owner(self, request: HttpRequest, memberships: QuerySet[Membership]) -> None:
        for member in memberships.filter(role__in=[Role.ORGANISER, Role.MEMBER]):
            clubs.assign_role(member, Role.OWNER)
            self.log_change(request, member, "Made the owner")
            self.message_user(request, f"{member.player} now owns {member.club}.")

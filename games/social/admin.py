from django.contrib import admin

from games.common.admin.base import RecordAdmin
from games.models import Notification, Relation


@admin.register(Relation)
class RelationAdmin(RecordAdmin):
    list_display = ["player", "kind", "other"]
    list_filter = ["kind"]
    list_select_related = ["player", "other"]
    search_fields = ["=player__username", "=other__username"]
    ordering = ["-pk"]


@admin.register(Notification)
class NotificationAdmin(RecordAdmin):
    list_display = ["player", "kind", "actor", "subject", "is_read", "created_at"]
    list_filter = ["kind"]
    list_select_related = ["player", "actor"]
    search_fields = ["=player__username", "=actor__username"]
    ordering = ["-pk"]

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.club import LONGEST_NAME, Club

MOST_RELATIONS = 1000  # of each kind
MOST_NOTIFICATIONS, NOTIFICATION_LIFE = 200, timedelta(days=30)

# With OR and not IN, so that SQLite sees that a query for either kind can use the index.
_INVITATIONS = models.Q(kind="room_invitation") | models.Q(kind="challenge_invitation")


class Relation(models.Model):
    """One account follows another, or blocks it. The other is not told."""

    class Kind(models.TextChoices):
        FOLLOW = "follow"
        BLOCK = "block"

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="relations", db_index=False
    )
    other = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=6, choices=Kind)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "other"], name="one_relation_each")
        ]

    def __str__(self) -> str:
        return f"{self.player} {self.kind}s {self.other}"


class Notification(models.Model):
    """It stores no text, since that is written in the reader's language when it is shown."""

    class Kind(models.TextChoices):
        CHALLENGE_TAKEN = "challenge_taken"
        CHALLENGE_INVITATION = "challenge_invitation"
        ROOM_INVITATION = "room_invitation"
        JOIN_REQUEST = "join_request"
        JOIN_APPROVED = "join_approved"
        JOIN_REFUSED = "join_refused"
        MADE_OWNER = "made_owner"
        REMOVED = "removed"
        EVENT_STARTING = "event_starting"
        EVENT_MOVED = "event_moved"
        EVENT_CANCELLED = "event_cancelled"
        ROUND_OPEN = "round_open"
        EVENT_RESULT = "event_result"
        RESULT_VOIDED = "result_voided"
        RESULT_RESTORED = "result_restored"
        READMITTED = "readmitted"
        WINNER_CHANGED = "winner_changed"
        EVENT_STOPPED = "event_stopped"
        RENAMED = "renamed"
        NAME_RESTORED = "name_restored"

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications"
    )
    kind = models.CharField(max_length=20, choices=Kind)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    subject = models.CharField(max_length=LONGEST_NAME, blank=True, help_text="A club or an event")
    path = models.CharField(max_length=100)
    is_read = models.BooleanField("read", default=False)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index("path", condition=_INVITATIONS, name="invitations")]

    def __str__(self) -> str:
        return f"{self.kind} for player {self.player_id}"

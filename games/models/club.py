import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

LONGEST_NAME, LONGEST_DESCRIPTION = 60, 1000
MOST_MEMBERS = 2000  # including those who wait for approval
MOST_CLUBS_A_PLAYER = 50


def new_key() -> str:
    return secrets.token_hex(16)


class Role(models.TextChoices):
    OWNER = "owner", pgettext_lazy("role in a club", "Owner")
    ORGANISER = "organiser", pgettext_lazy("role in a club", "Organiser")
    MEMBER = "member", pgettext_lazy("role in a club", "Member")
    PENDING = "pending", pgettext_lazy("role in a club", "Waiting")
    # The row is kept, so that the invite link lets them back in only with approval.
    REMOVED = "removed", pgettext_lazy("role in a club", "Removed")


ORGANISERS = (Role.OWNER, Role.ORGANISER)
MEMBERS = (*ORGANISERS, Role.MEMBER)


class Club(models.Model):
    """A private group of accounts. Only its members can tell that it exists."""

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=LONGEST_NAME)
    description = models.TextField(max_length=LONGEST_DESCRIPTION, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    invite = models.CharField(max_length=32, default=new_key)
    needs_approval = models.BooleanField(default=False)
    webhook = models.CharField(max_length=500, blank=True)
    webhook_error = models.CharField(max_length=60, blank=True, help_text="Of the last message")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def invite_path(self) -> str:
        return reverse("club_invite", args=[self.slug, self.invite])


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_each"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role="owner"), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"

    @property
    def organises(self) -> bool:
        return self.role in ORGANISERS


class ChatMessage(models.Model):
    """A message for a club's webhook. It is saved with the news, and sent in the background."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="chat_messages")
    text = models.TextField()
    path = models.CharField(max_length=100)
    leaders_of = models.ForeignKey(
        "games.Event",
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="Counted as it is sent",
    )
    tries = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.text

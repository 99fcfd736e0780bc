import secrets
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from games.models.club import LONGEST_NAME, Club
from games.models.options import SharedOptions
from games.models.race import CODE_LETTERS, USUAL_SECONDS

MOST_ROUNDS, MOST_ENTRANTS = 60, 2000
LONGEST_BREAK, USUAL_BREAK = 3600, 30  # in seconds
MOST_DAYS = 31  # in a league's round
# Of events that have not ended.
MOST_ENTERED, MOST_ORGANISED = 100, 50


def new_event_code() -> str:
    """Long enough that nobody can guess one, since the code is all that an open event asks for."""
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(10))


class Event(SharedOptions):
    """A series of rounds, each with one deal and one attempt a player."""

    class Format(models.TextChoices):
        TOURNAMENT = "tournament", pgettext_lazy("event format", "Tournament")
        LEAGUE = "league", pgettext_lazy("event format", "League")

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", pgettext_lazy("event status", "Scheduled")
        RUNNING = "running", pgettext_lazy("event status", "Running")
        FINISHED = "finished", pgettext_lazy("event status", "Finished")
        CANCELLED = "cancelled", pgettext_lazy("event status", "Cancelled")

    class Repeat(models.IntegerChoices):
        """In days."""

        NEVER = 0
        DAILY = 1
        WEEKLY = 7

    code = models.CharField(max_length=10, unique=True, default=new_event_code)
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="events")
    maker = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    is_listed = models.BooleanField("public", default=False, help_text="Shown on the Race page")
    wall_key = models.CharField(max_length=32, blank=True, db_index=True, help_text="If shared")
    created_at = models.DateTimeField(default=timezone.now)

    name = models.CharField(max_length=LONGEST_NAME)
    format = models.CharField(max_length=10, choices=Format, default=Format.TOURNAMENT)
    starts_at = models.DateTimeField()
    time_zone = models.CharField(max_length=64, default="UTC", help_text="Its club's, if any")
    round_count = models.PositiveSmallIntegerField("rounds", default=1)
    best_of = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty is all")
    seconds = models.PositiveIntegerField(default=USUAL_SECONDS, help_text="A game's limit")
    break_seconds = models.PositiveIntegerField(default=USUAL_BREAK)
    days = models.PositiveSmallIntegerField(default=1, help_text="In a league's round")
    difficulty = models.CharField(max_length=6, blank=True)
    repeat = models.PositiveSmallIntegerField(choices=Repeat, default=Repeat.NEVER)

    status = models.CharField(max_length=9, choices=Status, default=Status.SCHEDULED)
    rounds_opened = models.PositiveSmallIntegerField(default=0)
    next_at = models.DateTimeField(null=True, blank=True, help_text="When the next round opens")
    next_deck = models.CharField(max_length=155, blank=True)
    next_difficulty = models.CharField(max_length=6, blank=True)
    is_announced = models.BooleanField(default=False, help_text="As about to start")
    call_at = models.DateTimeField(null=True, blank=True, help_text="When to call who is missing")
    is_stopped = models.BooleanField("stopped", default=False, help_text="Early, by an organiser")
    due_at = models.DateTimeField(null=True, blank=True, db_index=True, help_text="Its next step")
    changed_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)

    sequel = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    empty_runs = models.PositiveSmallIntegerField(default=0, help_text="In a row, before this one")

    class Meta:
        indexes = [models.Index("ended_at", condition=models.Q(is_listed=True), name="listed")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def is_league(self) -> bool:
        return self.format == Event.Format.LEAGUE

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def days_after_start(self, days: int) -> datetime:
        """At the same time on the wall clock, so a day may have 23 or 25 hours."""
        return (self.starts_at.astimezone(self.zone) + timedelta(days=days)).astimezone(UTC)


class Round(models.Model):
    """It is made as it opens, so until then there is nothing that could be dealt."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    deck = models.CharField(max_length=155)
    salt = models.CharField(max_length=32)
    difficulty = models.CharField(max_length=6)

    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(help_text="No game starts after this")
    clocks_by = models.DateTimeField(help_text="A game dealt later has its clock set back to this")
    secret_until = models.DateTimeField(help_text="The latest deadline that a game can have")
    ended_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_each")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def deals_at(self, now: datetime) -> bool:
        return self.ended_at is None and now < self.closes_at


class Entrant(models.Model):
    """A player in an event. Their results are their ranked games in its rounds."""

    class State(models.TextChoices):
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"  # after playing: those results stand
        REMOVED = "removed"  # by an organiser: their results count for nothing

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    nickname = models.CharField(max_length=20, blank=True, help_text="Shown for a guest")
    name_key = models.CharField(max_length=80, help_text="Equal for names that look alike")
    state = models.CharField(max_length=9, choices=State, default=State.ENTERED)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry_each")]
        indexes = [models.Index(fields=["event", "name_key"], name="entrant_names")]

    def __str__(self) -> str:
        return self.nickname if self.player.is_guest else self.player.username


class Annulment(models.Model):
    """An organiser's void. Unlike an operator's, it takes the result out of the event alone."""

    game = models.OneToOneField("games.Game", models.CASCADE, primary_key=True)
    reason = models.CharField(max_length=200)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.reason

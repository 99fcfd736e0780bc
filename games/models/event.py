import secrets
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_noop, pgettext_lazy

from games.models.club import LONGEST_NAME, Club
from games.models.names import local_event_name
from games.models.options import SharedOptions
from games.models.race import CODE_LETTERS, USUAL_SECONDS

MOST_ROUNDS, MOST_ENTRANTS = 60, 2000
LONGEST_BREAK, USUAL_BREAK = 3600, 30  # in seconds
MOST_DAYS = 31  # in a league's round
# For each player, counting events that have not ended.
MOST_ENTERED, MOST_ORGANISED = 100, 50
FORMER_PLAYER = gettext_noop("A former player")


def new_event_code() -> str:
    """Too long to guess, since anyone who has the code can join an event that has no club."""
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
    is_listed = models.BooleanField("public", default=False, help_text="Listed on Together")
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
    allows_programs = models.BooleanField(default=False, help_text="To join and move by token")
    allows_guests = models.BooleanField(default=False)
    skipped_seconds = models.IntegerField(
        default=0, help_text="How late it starts, if a clock change skips its planned time"
    )
    most_rounds_planned = models.PositiveSmallIntegerField(
        default=0, help_text="As a league, before any change. Calendars may still hold them"
    )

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

    class Meta:
        indexes = [models.Index("ended_at", condition=models.Q(is_listed=True), name="listed")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def local_name(self) -> str:
        return local_event_name(self.name)

    @property
    def is_league(self) -> bool:
        return self.format == Event.Format.LEAGUE

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def planned_start(self) -> datetime:
        """In its time zone. It may be a time that a clock change skips."""
        local = self.starts_at.astimezone(self.zone)
        return local - timedelta(seconds=self.skipped_seconds) if self.skipped_seconds else local

    @planned_start.setter
    def planned_start(self, start: datetime) -> None:
        self.starts_at = start.astimezone(UTC)
        actual = self.starts_at.astimezone(start.tzinfo)
        # Two times in one zone are subtracted on the wall clock.
        self.skipped_seconds = int((actual - start).total_seconds())

    def days_after_start(self, days: int) -> datetime:
        """At the same time on the wall clock, so a day may have 23 or 25 hours."""
        if not days:  # adding nothing would lose which of two repeated hours it is in
            return self.starts_at
        return (self.planned_start + timedelta(days=days)).astimezone(UTC)


class Round(models.Model):
    """Created only when it opens, so that it cannot be dealt early."""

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
    revision = models.PositiveIntegerField(default=0, help_text="Grows when a result is altered")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_each")]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def deals_at(self, now: datetime) -> bool:
        return self.ended_at is None and now < self.closes_at


class RoundPoints(models.Model):
    """An ended round's points. A missing row is counted again (events/queries/points.py)."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="+")
    packed = models.BinaryField(help_text="MessagePack")

    class Meta:
        verbose_name_plural = "round points"

    def __str__(self) -> str:
        return f"Points of round {self.round_id}"


class Entrant(models.Model):
    """A player in an event. Their results are their ranked games in its rounds. Once the player
    has been deleted, they are its `kept_results`."""

    class State(models.TextChoices):
        ENTERED = "entered"
        WITHDRAWN = "withdrawn"  # after playing: those results stand
        REMOVED = "removed"  # by an organiser: their results count for nothing

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    nickname = models.CharField(max_length=20, blank=True, help_text="Shown for a guest")
    name_key = models.CharField(max_length=80, help_text="Equal for names that look alike")
    state = models.CharField(max_length=9, choices=State, default=State.ENTERED)
    returns_withdrawn = models.BooleanField(default=False, help_text="If a removal is taken back")
    is_winner = models.BooleanField("winner", default=False, help_text="As last announced")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "player"], name="one_entry_each")]
        indexes = [models.Index(fields=["event", "name_key"], name="entrant_names")]

    def __str__(self) -> str:
        if self.player is None:
            return FORMER_PLAYER
        return self.nickname if self.player.is_guest else self.player.username

    def withdraw(self) -> None:
        """The caller saves it. A removed entrant stays removed."""
        if self.state == Entrant.State.REMOVED:
            self.returns_withdrawn = True
        else:
            self.state = Entrant.State.WITHDRAWN


class KeptResult(models.Model):
    """A deleted player's result in a round, on which the other entrants' points depend."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="kept_results")
    round = models.ForeignKey(Round, models.CASCADE, related_name="kept_results")
    status = models.CharField(max_length=7)
    home = models.PositiveSmallIntegerField()
    score = models.IntegerField()
    ms = models.PositiveIntegerField()
    via_api = models.BooleanField()
    voided = models.BooleanField(help_text="By an operator")
    # Null unless an organiser voided it. Empty if they did so before the player was deleted.
    void_reason = models.CharField(max_length=200, null=True, blank=True)  # noqa: DJ001

    def __str__(self) -> str:
        return f"Entrant {self.entrant_id} in round {self.round_id}"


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

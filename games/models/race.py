import secrets
from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from games.engine import Rules
from games.models.names import local_nickname, visible_text
from games.models.options import SharedOptions

COUNTDOWN = timedelta(seconds=3)
LONGEST_WAIT = timedelta(seconds=30)  # for the players of a quick match to arrive
FEWEST_PLAYERS = 2
MOST_PLAYERS = 8
MOST_AT_A_TABLE = 4  # with shared foundations
USUAL_SECONDS = 600
LONGEST_SECONDS = 3600

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # no look-alikes, such as O and 0


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(6))


class Phase(StrEnum):
    WAITING = "waiting"
    COUNTDOWN = "countdown"
    RUNNING = "running"
    FINISHED = "finished"


class Race(SharedOptions):
    """One game in a room. The room's next game is another row, its `rematch`."""

    class Kind(models.TextChoices):
        PRIVATE = "private"
        QUICK = "quick", "Quick match"
        BOT = "bot", "Against a bot"
        RECORDING = "recording", "Against a recording"

    class Format(models.TextChoices):
        RACE = "race"
        DOUBLE = "double", "Double Solitaire"
        TEAM = "team"

    class Unrated(models.TextChoices):
        """Why a quick match between accounts is not rated."""

        MET_ALREADY = "met_already"
        NO_MOVES = "no_moves"

    code = models.CharField(max_length=6, unique=True)
    kind = models.CharField(max_length=9, choices=Kind, default=Kind.PRIVATE)
    format = models.CharField(max_length=6, choices=Format, default=Format.RACE)
    open_tables = models.BooleanField(default=False, help_text="Whether watchers see the cards")
    rated = models.BooleanField(default=False)
    unrated_because = models.CharField(max_length=11, choices=Unrated, blank=True)
    via_api = models.BooleanField(
        "via API", default=False, help_text="A quick match between programs"
    )
    voided = models.BooleanField(default=False)
    recording_is_random = models.BooleanField(
        default=False, help_text="We chose the recording, so it is not a challenge"
    )

    seconds = models.PositiveIntegerField(default=USUAL_SECONDS)
    deck = models.CharField(max_length=155, blank=True)
    chosen_difficulty = models.CharField(max_length=6, blank=True, help_text="By the host")
    difficulty = models.CharField(max_length=6, blank=True)

    removed = models.JSONField(default=list, help_text="Ids of the players that the host removed")
    removed_seats = models.JSONField(default=list, help_text="The removals that can be undone")
    rematch = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="rematch_of"
    )
    auto_start = models.BooleanField(default=False, help_text="A rematch, once everyone is back")

    # Each key is null in the first game itself.
    first_game = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    series_start = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    best_of = models.PositiveSmallIntegerField(default=1)
    played_before = models.PositiveIntegerField(default=0, help_text="Games of its series")
    lost_before = models.PositiveIntegerField(default=0, help_text="Team games of its series")

    watcher_reaction = models.CharField(max_length=8, blank=True)
    watcher_reacted_at = models.DateTimeField(null=True, blank=True)

    active_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When to deal, and after that when to end"
    )
    call_off_at = models.DateTimeField(
        null=True, blank=True, help_text="Set while the start is held for a player who is away"
    )
    is_dealt = models.BooleanField("dealt", default=False)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index("active_at", condition=models.Q(starts_at=None), name="lobbies")]

    def __str__(self) -> str:
        return self.code

    @property
    def phase(self) -> Phase:
        if self.finished_at:
            return Phase.FINISHED
        if self.is_dealt:
            return Phase.RUNNING
        return Phase.COUNTDOWN if self.starts_at else Phase.WAITING

    @property
    def is_shared(self) -> bool:
        """Whether its players have their own decks, and share the foundations."""
        return self.format != Race.Format.RACE

    @property
    def is_team(self) -> bool:
        return self.format == Race.Format.TEAM

    @property
    def seat_rules(self) -> Rules:
        """The rules of each player's own game."""
        return replace(self.rules, shared=self.is_shared)

    @property
    def most_players(self) -> int:
        return MOST_AT_A_TABLE if self.is_shared else MOST_PLAYERS

    @property
    def is_called_off(self) -> bool:
        return self.finished_at is not None and not self.is_dealt

    @property
    def is_out_of_time(self) -> bool:
        return self.is_dealt and self.finished_at is not None and self.finished_at == self.ends_at

    @property
    def is_challenge(self) -> bool:
        return self.kind == Race.Kind.RECORDING and not self.recording_is_random

    @property
    def ends_at(self) -> datetime | None:
        return self.starts_at and self.starts_at + timedelta(seconds=self.seconds)


class Seat(models.Model):
    """A place in a race. It outlives its player's account, so the others keep their result."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="seats")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats"
    )
    nickname = models.CharField(max_length=20, blank=True, help_text="Shown for a guest")
    is_host = models.BooleanField("host", default=False)
    game = models.ForeignKey("games.Game", models.SET_NULL, null=True, blank=True)

    # A stand-in is a bot or a recording: a finished game, replayed on the race's clock.
    track = models.JSONField(null=True, blank=True, help_text="A stand-in's progress, by entry")
    level = models.CharField(max_length=6, blank=True, help_text="A bot's")

    # At a shared table. The log is copied as the game ends, so that the table's replay stays whole
    # if that game is deleted.
    deck = models.CharField(max_length=155, blank=True)
    log = models.BinaryField(null=True, blank=True)

    # Kept at the finish, so that a deleted game changes nobody's place.
    result = models.JSONField(null=True, blank=True, help_text="The final progress")
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    won = models.BooleanField(default=False, help_text="Whether it counts as a win in the series")
    wins_before = models.PositiveIntegerField(default=0, help_text="Its player's, in the series")

    connected_until = models.DateTimeField(null=True, blank=True)
    is_away = models.BooleanField("away", default=False, help_text="Not looking, before the start")
    reaction = models.CharField(max_length=8, blank=True)
    reacted_at = models.DateTimeField(null=True, blank=True)

    # A player's rating is FIRST_RATING plus these changes, over all their seats.
    rating = models.FloatField(null=True, blank=True, help_text="Before the race")
    rating_change = models.FloatField(null=True, blank=True)
    rival_key = models.BigIntegerField(
        null=True, blank=True, help_text="A rated rival's id, kept if they delete their account"
    )
    provisional = models.BooleanField(null=True, blank=True, help_text="The rating after the race")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["race", "player"],
                condition=models.Q(track__isnull=True, level=""),
                name="one_seat_each",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.player is None:
            return gettext("A former player")
        if self.level and self.nickname:  # the number of a second bot of its level
            return f"{self.player.username} {self.nickname}"
        if not self.player.is_guest:
            return self.player.username
        return local_nickname(self.nickname) if visible_text(self.nickname) else gettext("Guest")

    @property
    def public_name(self) -> str:
        is_banned = self.player is not None and not self.player.is_active
        return gettext("A banned player") if is_banned else self.name

    @property
    def has_left(self) -> bool:
        """Whether its socket has closed. One that never had a socket may be a program's."""
        return self.connected_until is not None and self.connected_until <= timezone.now()

    @property
    def is_absent(self) -> bool:
        return self.is_away or self.has_left

    @property
    def is_stand_in(self) -> bool:
        return self.track is not None


class Ticket(models.Model):
    """A player in the quick-match queue, and then the race that they were given."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)
    draw = models.PositiveSmallIntegerField()
    via_api = models.BooleanField("via API")
    rating = models.FloatField()
    recent_rivals = models.JSONField(default=list, help_text="A player's id for each rated race")
    joined_at = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)
    race = models.ForeignKey(Race, models.CASCADE, null=True, blank=True)

    def __str__(self) -> str:
        return f"Player {self.pk}, draw {self.draw}"

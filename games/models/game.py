import secrets
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext

from games import engine
from games.engine import Numbering, Rules, Scoring, State, Status
from games.models.daily import Daily
from games.models.mode import MODES, Mode, mode_of
from games.solver.verdicts import Difficulty

DEALT_FACE_DOWN = 21
LONGEST_PAUSE = timedelta(seconds=60)
LONGEST_IDLE = timedelta(days=30)

_MS = timedelta(milliseconds=1)
_PLAYING = models.Q(status=Status.PLAYING.value)
_TIMED = models.Q(deadline__isnull=False)
_DAILY = models.Q(daily__isnull=False)
_IN_A_ROUND = models.Q(round__isnull=False)
_LOOKALIKE = models.Q(kind__in=["solo", "offline"], secret_until__isnull=False)


class Kind(models.TextChoices):
    """The built-in kinds. A mode names its own kind, and need not be listed here."""

    SOLO = "solo"
    DAILY = "daily"
    RACE = "race"
    LADDER = "ladder"
    EVENT = "event"
    OFFLINE = "offline"
    SHARED = "shared"  # one player's part of a table with shared foundations


def kinds() -> list[tuple[str, Any]]:
    """The choices of `Game.kind`. As a callable, they need no migration when a mode is added."""
    return [(kind, mode.name) for kind, mode in sorted(MODES.items())]


class Source(models.TextChoices):
    """Where a deck came from."""

    RANDOM = "random"
    WINNABLE = "winnable"
    DAILY = "daily"
    RACE = "race"
    LADDER = "ladder"
    EVENT = "event"
    NUMBERED = "numbered"
    TYPED = "typed"
    PRACTICE = "practice"
    SHARED = "shared"


# Nobody has seen these decks before, so only they can be ranked or count in statistics.
FRESH_SOURCES = (
    Source.RANDOM,
    Source.WINNABLE,
    Source.DAILY,
    Source.RACE,
    Source.LADDER,
    Source.EVENT,
)
DIFFICULTIES = [(name.value, name.value) for name in Difficulty]


def new_public_id() -> str:
    return secrets.token_hex(10)


def new_salt() -> str:
    return secrets.token_hex(16)


class Game(models.Model):
    """A deck and its options. With the log they give the board; the result is kept for queries."""

    public_id = models.CharField(max_length=20, unique=True, default=new_public_id)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games")
    kind = models.CharField(max_length=16, choices=kinds, default=Kind.SOLO)
    ranked = models.BooleanField(default=False)
    via_api = models.BooleanField("via API", default=False)
    voided = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(
        null=True, blank=True, help_text="Its last move, or when it replaced another game"
    )
    # Nullable so that SQLite could add it without copying the table.
    time_zone = models.CharField(  # noqa: DJ001
        max_length=64, null=True, blank=True, help_text="Where a daily began. Empty means UTC"
    )

    source = models.CharField(max_length=8, choices=Source)
    number = models.PositiveIntegerField(null=True, blank=True)
    # As "pysol 32001". It is text because PySol's outgrow every integer column, and nullable so
    # that SQLite could add it without copying the table.
    foreign_number = models.CharField(max_length=32, null=True, blank=True)  # noqa: DJ001
    difficulty = models.CharField(max_length=6, choices=DIFFICULTIES, blank=True)
    deck = models.CharField(max_length=155)
    salt = models.CharField(max_length=32, default=new_salt)
    daily = models.ForeignKey(Daily, models.PROTECT, null=True, blank=True, db_index=False)
    race = models.ForeignKey("games.Race", models.PROTECT, null=True, blank=True, db_index=False)
    round = models.ForeignKey("games.Round", models.SET_NULL, null=True, blank=True, db_index=False)
    secret_until = models.DateTimeField(null=True, blank=True, help_text="If others hold this deal")

    draw = models.PositiveSmallIntegerField()
    scoring = models.CharField(max_length=8, choices=[(name.value, name.value) for name in Scoring])
    max_recycles = models.PositiveSmallIntegerField(null=True, blank=True)
    peek_cost = models.PositiveSmallIntegerField(default=0)
    rules_version = models.PositiveSmallIntegerField()

    status = models.CharField(
        max_length=7,
        choices=[(name.value, name.value) for name in Status],
        default=Status.PLAYING.value,
    )
    seq = models.PositiveIntegerField(default=0)
    # Nullable so that SQLite could add it without copying the table.
    copied_seq = models.PositiveIntegerField(
        null=True, blank=True, help_text="Its log up to here was copied from another game"
    )
    score = models.IntegerField()
    moves = models.PositiveIntegerField(default=0)
    peeks = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)
    home = models.PositiveSmallIntegerField("cards on the foundations", default=0)
    down = models.PositiveSmallIntegerField("cards face down", default=DEALT_FACE_DOWN)

    # The clock read `ms` at `clock_at`, which is empty before it starts and while it is paused.
    ms = models.PositiveIntegerField(default=0)
    clock_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True, help_text="If against a clock")
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index("created_at", name="games_by_age"),
            models.Index("created_at", condition=_PLAYING, name="open_games"),
            models.Index("deadline", condition=_PLAYING & _TIMED, name="open_deadlines"),
            models.Index(fields=["player", "daily"], condition=_DAILY, name="daily_games"),
            models.Index("race", condition=models.Q(race__isnull=False), name="race_games"),
            models.Index(fields=["round", "player"], condition=_IN_A_ROUND, name="round_games"),
            models.Index("secret_until", condition=_LOOKALIKE, name="lookalikes"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["daily", "player"],
                condition=_DAILY & models.Q(ranked=True),
                name="one_ranked_attempt",
            ),
            models.UniqueConstraint(
                fields=["round", "player"],
                condition=_IN_A_ROUND & models.Q(ranked=True),
                name="one_attempt_a_round",
            ),
        ]

    def __str__(self) -> str:
        return self.public_id

    @property
    def mode(self) -> Mode:
        return mode_of(self.kind)

    @property
    def rules(self) -> Rules:
        options = self.draw, Scoring(self.scoring), self.max_recycles, self.peek_cost
        return Rules(*options, self.rules_version, shared=self.kind == Kind.SHARED)

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self.draw, self.scoring = rules.draw, rules.scoring.value
        self.max_recycles, self.peek_cost = rules.max_recycles, rules.peek_cost
        self.rules_version = rules.version

    @property
    def deal_number(self) -> tuple[int | None, Numbering]:
        if self.foreign_number:
            numbering, number = self.foreign_number.split()
            return int(number), Numbering(numbering)
        return self.number, Numbering.KLONDIKE

    @deal_number.setter
    def deal_number(self, value: tuple[int | None, Numbering]) -> None:
        number, numbering = value
        is_ours = numbering == Numbering.KLONDIKE
        self.number = number if is_ours else None
        self.foreign_number = None if is_ours else f"{numbering} {number}"

    @property
    def description(self) -> str:
        """As "Easy winnable deal · Draw 3 · Vegas"."""
        draw = gettext("Draw %(draw)s") % {"draw": self.draw}
        scoring = [pgettext("scoring", "Vegas")] if self.scoring == Scoring.VEGAS else []
        return " · ".join([self.mode.title(self), draw, *scoring])

    @property
    def url(self) -> str | None:
        return self.mode.url(self)

    @property
    def cards(self) -> engine.Deck:
        return tuple(self.deck.split())

    @cached_property
    def commitment(self) -> str:
        return engine.commitment(self.salt, self.cards)

    @property
    def is_over(self) -> bool:
        return self.status != Status.PLAYING

    @property
    def deal_is_in_play(self) -> bool:
        """Whether others may still be competing on these cards."""
        return self.secret_until is not None and timezone.now() < self.secret_until

    @property
    def is_secret_lookalike(self) -> bool:
        """Whether it is secret as the lookalike of another deal, which may end at any moment."""
        return self.kind in (Kind.SOLO, Kind.OFFLINE) and self.deal_is_in_play

    @property
    def is_public(self) -> bool:
        """Whether its cards have stopped being secret."""
        return self.is_over and not self.deal_is_in_play

    @property
    def missed_deadline(self) -> bool:
        if self.status != Status.LOST or not (self.deadline and self.ended_at):
            return False
        return self.ended_at >= self.deadline

    def is_overdue(self, now: datetime) -> bool:
        deadline = self.deadline or (self.played_at or self.created_at) + LONGEST_IDLE
        return not self.is_over and now >= deadline

    def advance_clock(self, now: datetime) -> None:
        """A game with no deadline counts a long pause as LONGEST_PAUSE."""
        if self.clock_at is None:
            self.clock_at = now
        elif self.deadline is None and now - self.clock_at > LONGEST_PAUSE:
            self.ms += LONGEST_PAUSE // _MS
            self.clock_at = now
        else:
            # Whole milliseconds, so that none is lost to rounding; and never backwards.
            elapsed = max(0, (min(now, self.deadline or now) - self.clock_at) // _MS)
            self.ms += elapsed
            self.clock_at += elapsed * _MS

    def copy(self) -> Self:
        """A shallow copy. It runs for every move, and `copy.copy` is slow on a model."""
        clone = object.__new__(type(self))
        vars(clone).update(vars(self))
        return clone

    def first_state(self) -> State:
        return State.start(self.cards, self.rules)

    def record(self, state: State) -> None:
        vars(self).update(result_of(state))


class ExportEntry(models.Model):
    """A public game's place in an export, by primary key. It outlives the game, so that a reader
    can resume after one that has been deleted."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Whose export, or empty for the whole site's",
    )
    public_id = models.CharField(max_length=20)

    class Meta:
        verbose_name_plural = "export entries"
        indexes = [models.Index(fields=["player", "id"], name="export_order")]
        constraints = [
            models.UniqueConstraint(fields=["public_id", "player"], name="once_in_an_export"),
            models.UniqueConstraint(
                fields=["public_id"],
                condition=models.Q(player=None),
                name="once_in_the_site_export",
            ),
        ]

    def __str__(self) -> str:
        return self.public_id


def result_of(state: State) -> dict[str, int | str]:
    """The fields of a game that follow from its log."""
    return {
        "status": state.status.value,
        "seq": state.seq,
        "score": state.score,
        "moves": state.moves,
        "peeks": state.peeks,
        "home": state.board.home,
        "down": state.board.face_down,
    }

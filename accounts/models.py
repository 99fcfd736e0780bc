import secrets
from datetime import datetime, timedelta
from typing import Any, ClassVar

from allauth.socialaccount.models import SocialApp
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import spelling

NAME_RULES = [spelling.validate]


class Players(UserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return named(username or "").get()


class Player(AbstractUser):
    """Anyone who has played. A guest has no password and a made-up name; a banned player is
    not active."""

    username = models.CharField("name", max_length=24, unique=True, validators=NAME_RULES)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    is_guest = models.BooleanField("guest", default=False)
    is_bot = models.BooleanField("bot", default=False)
    preferences = models.JSONField(default=dict, blank=True)

    objects: ClassVar[Players] = Players()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_name_in_any_case",
                violation_error_message=_("That name is taken."),
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.is_guest or "username" not in (kwargs.get("update_fields") or ["username"]):
            return super().save(*args, **kwargs)
        look, capital_look = spelling.looks(self.username)
        keys = {"text": self.username, "look": look, "capital_look": capital_look}
        with transaction.atomic():
            super().save(*args, **kwargs)
            self.names.update_or_create(folded=spelling.folded(self.username), defaults=keys)
        return None

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return spelling.tidy(username)

    def clean(self) -> None:
        super().clean()
        is_kept = Name.objects.filter(player=self.pk, text=self.username).exists()
        if not is_kept and spelling.folded(self.username):
            require_free(self.username, self)

    @property
    def public_name(self) -> str:
        """What other players are shown. A name may be the reason for a ban."""
        return self.username if self.is_active else str(_("A banned player"))

    def check_password(self, raw_password: str | None) -> bool:
        """Django's own would hash an older password afresh, which logs out every other device."""
        return check_password(raw_password, self.password)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Name(models.Model):
    """A name that an account has, or has had. It leads to them, and nobody else can take it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="names")
    text = models.CharField(max_length=spelling.LONGEST)
    folded = models.CharField(max_length=200, unique=True)
    # Not unique, since release 0.1.0 allowed both Ian and lan.
    look = models.CharField(max_length=400, db_index=True)
    capital_look = models.CharField(max_length=400, db_index=True)
    chosen_at = models.DateTimeField(null=True, help_text="If the player changed to it")
    is_barred = models.BooleanField(default=False, help_text="An operator took it away")

    def __str__(self) -> str:
        return self.text


def new_secret() -> str:
    return secrets.token_hex(16)


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class Invitation(models.Model):
    """A link that lets people sign up while sign-up is by invitation."""

    code = models.CharField(max_length=32, unique=True, default=new_secret)
    note = models.CharField(max_length=100, help_text="Whom it is for. Only operators see this.")
    places = models.PositiveSmallIntegerField("places left", default=1)
    expires_at = models.DateTimeField(default=in_two_weeks)

    def __str__(self) -> str:
        return self.note


class Application(models.Model):
    """A sign-up that waits for its address to be confirmed."""

    key = models.CharField(max_length=32, unique=True, default=new_secret)
    name = models.CharField(max_length=spelling.LONGEST)
    email = models.EmailField()
    password = models.CharField(max_length=128, help_text="Its hash")
    guest = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    invitation = models.CharField(max_length=32, blank=True, help_text="Its code")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Provider(SocialApp):  # type: ignore[misc]
    class Meta:
        proxy = True
        verbose_name = "OpenID provider"


def named(name: str) -> models.QuerySet[Player]:
    """The player who has or had this name, however it is typed."""
    folded = spelling.folded(name)
    held = Name.objects.filter(folded=folded).values("player")
    # A guest has no row there.
    guests = Player.objects.alias(lower=Lower("username")).filter(lower=folded).values("pk")
    return Player.objects.filter(pk__in=held.union(guests))


def looking_like(name: str) -> Q:
    looks = spelling.looks(name)
    return Q(look__in=looks) | Q(capital_look__in=looks)


def require_free(name: str, player: Player | None) -> None:
    """Raises ValidationError if the name is another's, or could pass for it."""
    others = Name.objects.exclude(player=player.pk if player else None)
    if others.filter(folded=spelling.folded(name)).exists():
        raise ValidationError(_("That name is taken."))
    if others.filter(looking_like(name)).exists():
        raise ValidationError(_("That name looks too much like another player's."))

import secrets
from datetime import datetime, timedelta
from typing import Any, ClassVar

from allauth.socialaccount.models import SocialAccount, SocialApp
from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import spelling
from accounts.provider_policy import Policy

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
    vouched_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="When an OpenID provider last did. If this is empty, their access never lapses.",
    )
    vouched_by = models.ForeignKey(
        SocialApp, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )

    objects: ClassVar[Players] = Players()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="one_name_in_any_case",
                violation_error_message=_("That name is taken."),
            )
        ]
        indexes = [
            models.Index(
                fields=["vouched_at"], name="vouched", condition=Q(vouched_at__isnull=False)
            ),
            models.Index(fields=["date_joined"], name="guests", condition=Q(is_guest=True)),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.is_guest or "username" not in (kwargs.get("update_fields") or ["username"]):
            return super().save(*args, **kwargs)
        with transaction.atomic():
            super().save(*args, **kwargs)
            self.names.update_or_create(
                folded=spelling.folded(self.username), defaults=name_fields(self.username)
            )
        return None

    @classmethod
    def normalize_username(cls, username: str) -> str:
        return spelling.tidy(username)

    def clean(self) -> None:
        super().clean()
        if spelling.folded(self.username):
            require_free(self.username, self)

    @property
    def public_name(self) -> str:
        """What other players are shown. A name may be the reason for a ban."""
        return self.username if self.is_active else str(_("A banned player"))

    def check_password(self, raw_password: str | None) -> bool:
        """Django's own would rehash an older password, which logs out every other device."""
        return check_password(raw_password, self.password)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class Name(models.Model):
    """An account's current or former name. It still finds them, and nobody else can take it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="names")
    text = models.CharField(max_length=spelling.LONGEST)
    folded = models.CharField(max_length=200, unique=True)
    # Not unique: release 0.2.0 allowed both Ελένη and ΕΛΕΝΗ, and Erna shares a look with Ema.
    loose = models.CharField(max_length=200, db_index=True)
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

    @property
    def policy(self) -> Policy:
        return Policy.of(self.settings)

    @property
    def players(self) -> models.QuerySet[Player]:
        return Player.objects.filter(socialaccount__provider=self.provider_id).distinct()


def working_connections() -> models.QuerySet[SocialAccount]:
    """Connections to providers, except those made before the provider's issuer was changed."""
    current = Q(pk=None)
    for provider in Provider.objects.all():
        issuers = [provider.policy.issuer, f"{provider.policy.issuer}/"]
        current |= Q(provider=provider.provider_id, extra_data__id_token__iss__in=issuers)
    rows: models.QuerySet[SocialAccount] = SocialAccount.objects.filter(current)
    return rows


def name_fields(text: str) -> dict[str, str]:
    """What a `Name` holds, besides the `folded` that identifies it."""
    look, capital_look = spelling.looks(text)
    return {"text": text, "loose": spelling.loose(text), "look": look, "capital_look": capital_look}


def named(name: str) -> models.QuerySet[Player]:
    """The player who has or had this name, however it is typed. If two players' names are loosely
    the same, each is found only by their own spelling."""
    folded, same = spelling.folded(name), Name.objects.filter(loose=spelling.loose(name))
    is_shared = Exists(same.exclude(player=OuterRef("player")))
    held = same.filter(Q(folded=folded) | ~is_shared).values("player")
    # A guest has no `Name` row.
    guests = Player.objects.alias(lower=Lower("username")).filter(lower=folded).values("pk")
    return Player.objects.filter(pk__in=held.union(guests))


def names_like(name: str, among: models.QuerySet[Name]) -> list[Name]:
    """Those that are the same name, or could pass for it."""
    looks = spelling.looks(name)
    near = Q(loose=spelling.loose(name)) | Q(look__in=looks) | Q(capital_look__in=looks)
    return [row for row in among.filter(near) if spelling.are_alike(row.text, name)]


def require_free(name: str, player: Player | None) -> None:
    """Raises ValidationError if the name is another's, or could pass for it."""
    if player and Name.objects.filter(player=player.pk, text=name).exists():
        return
    alike = names_like(name, Name.objects.exclude(player=player.pk if player else None))
    if any(row.loose == spelling.loose(name) for row in alike):
        raise ValidationError(_("That name is taken."))
    if alike:
        raise ValidationError(_("That name looks too much like another player's."))

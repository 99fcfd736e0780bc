from typing import ClassVar

from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import AbstractUser, UserManager
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

# ASCII alone, so that no name can pass for another by way of a look-alike letter.
NAME_RULES = [
    RegexValidator(
        r"\A[A-Za-z0-9][A-Za-z0-9_.-]{1,23}\Z",
        _("A name is 2 to 24 letters (A to Z) or digits. After the first, . _ and - work too."),
    ),
    RegexValidator(
        r"(?i)\Abot-",
        # Translators: Keep "bot-" as it is.
        _("Names that start with bot- are our bots'."),
        inverse_match=True,
    ),
    RegexValidator(
        r"(?i)\Aguest-",
        # Translators: Keep "guest-" as it is.
        _("Names that start with guest- are taken."),
        inverse_match=True,
    ),
]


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


def named(name: str) -> models.QuerySet[Player]:
    """The player with this name in any case, found by the index that keeps names unique."""
    return Player.objects.alias(lower=Lower("username")).filter(lower=name.lower())

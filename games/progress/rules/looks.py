"""The card backs and tables that trophies unlock. The browser draws them."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Literal

from django.utils.translation import gettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Look(Enum):
    SUNRISE = "back", "sunrise", gettext_lazy("Sunrise backs")
    WAVES = "back", "waves", gettext_lazy("Waves backs")
    FOREST = "back", "forest", gettext_lazy("Forest backs")
    STARS = "back", "stars", gettext_lazy("Stars backs")
    MOSAIC = "back", "mosaic", gettext_lazy("Mosaic backs")
    GILDED = "back", "gilded", gettext_lazy("Gilded backs")
    OCEAN = "felt", "ocean", gettext_lazy("Ocean table")
    OAK = "felt", "oak", gettext_lazy("Oak table")
    TWILIGHT = "felt", "twilight", gettext_lazy("Twilight table")
    VELVET = "felt", "velvet", gettext_lazy("Velvet table")

    def __init__(self, kind: Literal["back", "felt"], key: str, label: StrOrPromise) -> None:
        self.kind, self.key, self.label = kind, key, label

"""The card backs and tables that trophies unlock. The browser draws them."""

from enum import Enum


class Look(Enum):
    SUNRISE = "back", "sunrise"
    WAVES = "back", "waves"
    FOREST = "back", "forest"
    STARS = "back", "stars"
    MOSAIC = "back", "mosaic"
    GILDED = "back", "gilded"
    OCEAN = "felt", "ocean"
    OAK = "felt", "oak"
    TWILIGHT = "felt", "twilight"
    VELVET = "felt", "velvet"

    def __init__(self, kind: str, key: str) -> None:
        self.kind, self.key = kind, key

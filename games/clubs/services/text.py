"""Cleans and validates a club's description and time zone."""

from functools import cache

from accounts.time_zones import zone_names
from games.clubs.reasons import ClubReason
from games.common.wording import is_plain
from games.engine import MalformedError
from games.models.club import LONGEST_DESCRIPTION


def clean_description(text: str) -> str:
    lines = [" ".join(line.split()) for line in text.strip().splitlines()]
    if len(tidy := "\n".join(lines)) > LONGEST_DESCRIPTION or not all(map(is_plain, lines)):
        raise MalformedError(ClubReason.BAD_DESCRIPTION, most=LONGEST_DESCRIPTION)
    return tidy


def clean_time_zone(text: str) -> str:
    """In any letter case, and with spaces for underscores."""
    if zone := _zones().get("_".join(text.split()).lower()):
        return zone
    raise MalformedError(ClubReason.BAD_TIME_ZONE)


def time_zones() -> list[str]:
    return sorted(_zones().values())


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in zone_names()}

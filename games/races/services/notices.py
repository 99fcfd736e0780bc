"""Tells a race's sockets that it has changed."""

from games.common import broadcast
from games.models import Race


def race_topic(race_id: int) -> str:
    return f"race:{race_id}"


def announce(race: Race) -> None:
    broadcast.publish_on_commit(race_topic(race.pk))


def announce_rematch(race: Race) -> None:
    """If this race is a rematch, notifies the earlier race, whose page shows its state."""
    for earlier in Race.objects.filter(rematch=race):
        announce(earlier)

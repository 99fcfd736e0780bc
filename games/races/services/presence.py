"""Who is connected. It is a lease, so the players of a process that dies expire by themselves."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from games.common import broadcast
from games.models import Seat
from games.races.services.notices import race_topic

LEASE = timedelta(seconds=45)


def set_connected(seats: Collection[Seat], connected: bool) -> None:
    until = timezone.now() + (LEASE if connected else timedelta())
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(connected_until=until)
    for race_id in {seat.race_id for seat in seats}:
        broadcast.publish(race_topic(race_id))

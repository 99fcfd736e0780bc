"""Many players in quick matches, arranged without requests."""

from django.utils import timezone

from accounts.models import Player
from games.engine import format_deck, numbered
from games.models import Race, SpareDeal, Ticket
from games.races.services.matchmaker import run_round


def queued(count, draw=1):
    now = timezone.now()
    players = [Player.objects.create(username=f"p{draw}-{index}") for index in range(count)]
    fields = {"draw": draw, "via_api": False, "rating": 1000, "joined_at": now, "seen_at": now}
    Ticket.objects.bulk_create(Ticket(player=player, **fields) for player in players)
    return players


def stock(count):
    SpareDeal.objects.bulk_create(
        SpareDeal(draw=1, scoring="standard", difficulty="easy", deck=format_deck(numbered(number)))
        for number in range(1, count + 1)
    )


def due_races(count):
    """Rated races whose countdowns have just run out."""
    stock(count)
    queued(2 * count)
    run_round(1)
    Race.objects.update(call_off_at=None, starts_at=timezone.now(), due_at=timezone.now())
    return list(Race.objects.order_by("pk"))


def writes(captured):
    return [query["sql"] for query in captured if not query["sql"].startswith("SELECT")]

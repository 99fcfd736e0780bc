"""Finishes a race, in the transaction that ends its last game."""

from collections import defaultdict
from collections.abc import Collection
from operator import attrgetter

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from games.engine import Status
from games.models import Game, Notification, Race, Seat
from games.play.services import inspections
from games.play.services.lookalikes import release_lookalikes
from games.races.queries.races import standings_from_seats
from games.races.rules import series
from games.races.services import ratings
from games.races.services.evidence import gave_up_early
from games.races.services.seats import announce
from games.social.services.notifications import notify_from


@transaction.atomic(savepoint=False)
def finish_those_done(race_ids: Collection[int]) -> None:
    """The lock, and the test of `finished_at` under it, make this happen exactly once. Locks are
    taken in order of id, so that two processes cannot deadlock."""
    running = Race.objects.filter(pk__in=race_ids, is_dealt=True, finished_at=None)
    races = list(running.select_for_update(no_key=True).order_by("pk"))
    if not races:
        return
    seats = defaultdict(list)
    for seat in Seat.objects.filter(race__in=races).select_related("game").order_by("pk"):
        seats[seat.race_id].append(seat)
    rated: list[Seat] = []
    for race in races:
        if not any(seat.game and seat.game.status == Status.PLAYING for seat in seats[race.pk]):
            _finish(race, seats[race.pk])
            rated += [seat for seat in seats[race.pk] if race.rated and seat.player_id]
    ratings.update_boards(rated)


def _finish(race: Race, seats: list[Seat]) -> None:
    # Checked first, since it looks at each player's last finished race.
    no_moves = race.rated and ratings.is_unrated_for_no_moves(seats)
    now = timezone.now()
    race.finished_at, race.due_at = min(now, race.ends_at or now), None
    race.save(update_fields=["finished_at", "due_at"])
    games = Game.objects.filter(race=race)
    games.update(secret_until=race.finished_at)
    if race.ends_at and race.deck:
        release_lookalikes(race.deck, race.ends_at)
    if no_moves:
        race.rated, race.unrated_because = False, Race.Unrated.NO_MOVES
        race.save(update_fields=["rated", "unrated_because"])
        games.update(ranked=False)
        for seat in seats:
            seat.rating = None
    racers = standings_from_seats(race, seats, now).racers
    if race.rated:
        ratings.rate(race, racers)
        if any(gave_up_early(seat.game) for seat in seats):
            inspections.queue(seat.game for seat, _, rank, _ in racers if seat.game and rank == 1)
    ranks, homes = [each.rank for each in racers], [each.progress.home for each in racers]
    wins = series.winners(ranks, homes, race.is_team)
    for (seat, progress, rank, _), won in zip(racers, wins, strict=True):
        seat.result, seat.rank, seat.won = progress, rank, won
        seat.save(update_fields=["result", "rank", "won", "rating", "rating_change", "rival_key"])
    if race.is_challenge:
        _notify_challenger(race, seats)
    announce(race)


def _notify_challenger(race: Race, seats: list[Seat]) -> None:
    taker, sender = sorted(seats, key=attrgetter("is_stand_in"))
    if taker.player and sender.player_id and sender.game and taker.player != sender.player:
        path = reverse("challenge", args=[sender.game.public_id])
        notify_from(taker.player, sender.player_id, Notification.Kind.CHALLENGE_TAKEN, path)

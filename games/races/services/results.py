"""Ends and rates a race, in the transaction that ends its last game."""

from collections import defaultdict
from collections.abc import Collection
from operator import attrgetter
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.common import broadcast
from games.common.errors import ForbiddenError
from games.engine import Status
from games.models import Game, Notification, Race, Seat
from games.play.services import inspections
from games.play.services.lookalikes import release_lookalikes
from games.races.board import RATINGS
from games.races.queries.races import Racer, standings_from_seats
from games.races.queries.ratings import RaceSkill, last_race_had_no_moves, skills_of
from games.races.queries.resignations import gave_up_early
from games.races.reasons import RaceReason
from games.races.rules.ratings import FIRST_RATING, rating_change, worth_of
from games.rankings.services import standings
from games.rankings.services.voiding import set_one_voided
from games.social.services.notifications import notify_from


def finish_if_done(race_id: int) -> None:
    finish_those_done([race_id])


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
    for seat in sorted(rated, key=attrgetter("player_id")):
        rows = standings.update(cast(int, seat.player_id), [RATINGS, RATINGS.settled])
        seat.provisional = rows[0].provisional if rows else None
        seat.save(update_fields=["provisional"])


def mark_voided(race: Race, voided: bool) -> QuerySet[Game]:
    """Returns the race's games, for the caller to void or restore in the same transaction."""
    dealt, games = Race.objects.filter(pk=race.pk, is_dealt=True), Game.objects.filter(race=race)
    if not dealt.exists():
        raise ForbiddenError(RaceReason.RACE_NOT_STARTED, code=race.code)
    _lock_together([dealt, *(games.filter(pk=pk) for pk in games.values_list("pk", flat=True))])
    dealt.update(voided=voided)
    return games.order_by("player")


def announce(race: Race) -> None:
    topic = broadcast.race_topic(race.pk)
    transaction.on_commit(lambda: broadcast.publish(topic))


def announce_rematch(race: Race) -> None:
    """Tells the race that this one is the rematch of, if any, that it no longer waits."""
    for earlier in Race.objects.filter(rematch=race):
        announce(earlier)


def _finish(race: Race, seats: list[Seat]) -> None:
    is_passed_over = race.rated and _is_passed_over(seats)  # before this becomes their last race
    now = timezone.now()
    race.finished_at, race.due_at = min(now, race.ends_at or now), None
    race.save(update_fields=["finished_at", "due_at"])
    games = Game.objects.filter(race=race)
    games.update(secret_until=race.finished_at)
    if race.ends_at:
        release_lookalikes(race.deck, race.ends_at)
    if is_passed_over:
        race.rated, race.unrated_because = False, Race.Unrated.NO_MOVES
        race.save(update_fields=["rated", "unrated_because"])
        games.update(ranked=False)
        for seat in seats:
            seat.rating = None
    runners = standings_from_seats(race, seats, now).runners
    if race.rated:
        _rate(race, runners)
        if any(gave_up_early(seat.game) for seat in seats):
            inspections.queue(seat.game for seat, _, rank, _ in runners if seat.game and rank == 1)
    for seat, progress, rank, _ in runners:
        seat.result, seat.rank = progress, rank
        seat.save(update_fields=["result", "rank", "rating", "rating_change", "rival_key"])
    if race.is_challenge:
        _tell_the_sender(race, seats)
    announce(race)


def _is_passed_over(seats: list[Seat]) -> bool:
    """Whether nobody moved, and the race may go unrated for that. Two in a row may not, or a
    player with a willing rival could wait for a deal that opens well. A deleted game may have had
    moves."""
    if any(seat.game is None or seat.game.moves for seat in seats):
        return False
    return not any(last_race_had_no_moves(seat.player_id) for seat in seats if seat.player_id)


def _tell_the_sender(race: Race, seats: list[Seat]) -> None:
    taker, sender = sorted(seats, key=attrgetter("is_stand_in"))
    if taker.player and sender.player_id and sender.game and taker.player != sender.player:
        path = reverse("challenge", args=[sender.game.public_id])
        notify_from(taker.player, sender.player_id, Notification.Kind.CHALLENGE_TAKEN, path)


def _lock_together(rows: list[QuerySet[Any]]) -> None:
    """Locks all the rows, and never waits for one while it holds another. No fixed order would do:
    the end of a race locks whichever game was last, then the race, and then the other games."""
    busy = rows
    while busy:
        with transaction.atomic():
            list(busy[0].select_for_update(no_key=True))
            busy = [
                row
                for row in rows
                if not row.select_for_update(no_key=True, skip_locked=True) and row.exists()
            ]
            transaction.set_rollback(bool(busy))  # which gives up the locks


def _rate(race: Race, runners: list[Racer]) -> None:
    # Read again, since another of their races may have ended after this one began.
    skills = skills_of([seat.player_id for seat, *_ in runners if seat.player_id])
    for (seat, progress, rank, _), rival in zip(runners, reversed(runners), strict=True):
        skill = skills[seat.player_id] if seat.player_id else RaceSkill(seat.rating or FIRST_RATING)
        worth = worth_of(race.draw, progress.home, progress.ms, is_winner=rank < rival.rank)
        seat.rating, seat.rival_key = skill.exact_rating, rival.seat.player_id
        seat.rating_change = rating_change(skill.exact_rating, skill.races, worth)


@transaction.atomic
def set_race_voided(race: Race, operator: Player, reason: str, *, voided: bool) -> None:
    for game in mark_voided(race, voided):
        set_one_voided(game, operator, reason, voided)

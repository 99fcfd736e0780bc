"""Gathers a player's trophies: from their career, their dailies, their races and their puzzles."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from games.daily.queries import streak_steps
from games.engine import Status
from games.models import Game, Kind
from games.progress.queries.careers import career_of
from games.progress.queries.medals import deal_wins
from games.progress.queries.puzzles import puzzle_progress_of
from games.progress.rules.career import Career
from games.progress.rules.dailies import Dailies
from games.progress.rules.medals import MonthTally
from games.progress.rules.shelf import Shelf
from games.progress.rules.trophies import TROPHIES, Trophy


class Earned(NamedTuple):
    trophy: Trophy
    earned_at: datetime
    game: str | None  # its public id; None if a puzzle or a lesson earned it


class ToEarn(NamedTuple):
    trophy: Trophy
    progress: int  # towards its goal


class Trophies(NamedTuple):
    earned: list[Earned]  # the latest first
    to_earn: list[ToEarn]
    months: list[MonthTally]  # those with a medal, the latest first
    career: Career  # that they were counted from


def trophies_of(player: Player | None) -> Trophies:
    """A visitor has them all to earn."""
    if player is None:
        return Trophies([], [ToEarn(trophy, 0) for trophy in TROPHIES], [], Career())
    career, dailies = career_of(player), dailies_of(player)
    shelf = shelf_of(player, career, dailies)
    games = Game.objects.filter(pk__in=shelf.earned.values()).only("ended_at", "public_id")
    by_id, of_puzzles = games.in_bulk(), puzzle_progress_of(player)
    earned, to_earn = [], []
    for trophy in TROPHIES:
        if progress := of_puzzles.get(trophy.key):
            if progress.earned_at:
                earned.append(Earned(trophy, progress.earned_at, None))
            else:
                to_earn.append(ToEarn(trophy, progress.reached))
        elif (game := by_id.get(shelf.earned.get(trophy.key))) and game.ended_at:
            earned.append(Earned(trophy, game.ended_at, game.public_id))
        else:
            to_earn.append(ToEarn(trophy, shelf.counts[trophy.measure] if trophy.measure else 0))
    earned.sort(key=lambda each: each.earned_at, reverse=True)
    return Trophies(earned, to_earn, dailies.months_with_medals(), career)


def dailies_of(player: Player) -> Dailies:
    return Dailies.of(streak_steps(player.pk), deal_wins(player.pk), timezone.now())


def shelf_of(player: Player, career: Career, dailies: Dailies) -> Shelf:
    shelf = career.shelf.copy()
    dailies.put_on(shelf)
    if game_id := _first_race_won(player):
        shelf.award("race_win", game_id)
    if game_id := _first_win_with_tables(player, shelf.earned.get("first_win")):
        shelf.earned["first_win"] = game_id
    return shelf


def _first_win_with_tables(player: Player, other_win: int | None) -> int | None:
    """A career leaves shared tables out, since their seats say who won, and not their games."""
    seats = player.seats.filter(won=True, game__kind=Kind.SHARED, game__voided=False)
    wins = Game.objects.filter(Q(pk=other_win) | Q(pk__in=seats.values("game")))
    return wins.order_by("ended_at", "pk").values_list("pk", flat=True).first()


def _first_race_won(player: Player) -> int | None:
    """Seats are ranked once everyone has ended, but the first to win cannot be overtaken."""
    faster = Game.objects.filter(race=OuterRef("race"), status=Status.WON)
    faster = faster.filter(ms__lt=OuterRef("game__ms"))
    seats = player.seats.filter(track__isnull=True, game__status=Status.WON, game__voided=False)
    won = seats.filter(Q(rank=1) | Q(~Exists(faster), rank=None), game__kind=Kind.RACE)
    return won.order_by("game__ended_at").values_list("game", flat=True).first()

"""Applies the formula in rules/ratings.py to a race that is finishing."""

from collections.abc import Iterable
from operator import attrgetter
from typing import cast

from games.models import Race, Seat
from games.races.board import RATINGS
from games.races.queries.races import Racer
from games.races.queries.ratings import RaceSkill, last_race_had_no_moves, skills_of
from games.races.rules.ratings import FIRST_RATING, rating_change, worth_of
from games.rankings.services import standings


def rate(race: Race, racers: list[Racer]) -> None:
    """Sets each seat's rating and its change. The caller saves them."""
    # Read again, since another of their races may have ended after this one began.
    skills = skills_of([seat.player_id for seat, *_ in racers if seat.player_id])
    for (seat, progress, rank, _), rival in zip(racers, reversed(racers), strict=True):
        skill = skills[seat.player_id] if seat.player_id else RaceSkill(seat.rating or FIRST_RATING)
        worth = worth_of(race.draw, progress.home, progress.ms, is_winner=rank < rival.rank)
        seat.rating, seat.rival_key = skill.exact_rating, rival.seat.player_id
        seat.rating_change = rating_change(skill.exact_rating, skill.races, worth)


def is_unrated_for_no_moves(seats: list[Seat]) -> bool:
    """A race in which nobody moved is not rated, but never twice in a row: a player with a willing
    rival could then wait for a deal that opens well. A deleted game may have had moves."""
    if any(seat.game is None or seat.game.moves for seat in seats):
        return False
    return not any(last_race_had_no_moves(seat.player_id) for seat in seats if seat.player_id)


def update_boards(seats: Iterable[Seat]) -> None:
    for seat in sorted(seats, key=attrgetter("player_id")):
        rows = standings.update(cast(int, seat.player_id), [RATINGS, RATINGS.settled])
        seat.provisional = rows[0].provisional if rows else None
        seat.save(update_fields=["provisional"])

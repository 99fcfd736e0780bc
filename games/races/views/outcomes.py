"""Rows for the lists of past races, each from one player's side."""

from collections.abc import Iterable
from typing import NamedTuple

from accounts.models import Player
from games.models import Race
from games.races.queries.history import attempts_against
from games.races.queries.races import RaceStandings, standings_of_races
from games.races.schemas.responses import RacerView, RaceView, race_view

LATEST_LISTED = 10


class Outcome(NamedTuple):
    race: RaceView
    own: RacerView
    rivals: list[RacerView]
    is_linked: bool

    @property
    def is_tied(self) -> bool:
        return any(rival.rank == self.own.rank for rival in self.rivals)


class Attempt(NamedTuple):
    """One race against a challenge."""

    race: RaceView
    taker: RacerView
    sender: RacerView


def outcomes_of(
    race_ids: Iterable[int], player: Player, viewer: Player | None
) -> dict[int, Outcome]:
    """By race, in the order given."""
    outcomes = {}
    for standings in _in_order(race_ids):
        view = race_view(standings, player.pk)
        rivals = [racer for racer in view.players if racer.seat != view.seat]
        # A private room's page leads on to its rematch, which anyone who finds it can join.
        is_linked = standings.race.kind != Race.Kind.PRIVATE or any(
            viewer and racer.seat.player == viewer for racer in standings.racers
        )
        for own in view.players:
            if own.seat == view.seat:
                outcomes[standings.race.pk] = Outcome(view, own, rivals, is_linked)
    return outcomes


def attempts_of(races: Iterable[Race]) -> list[Attempt]:
    attempts = []
    for standings in _in_order(race.pk for race in races):
        view = race_view(standings, None)
        sender, taker = view.players  # a recording is seated first
        attempts.append(Attempt(view, taker, sender))
    return attempts


def latest_attempts_against(sender: Player) -> list[Attempt]:
    return attempts_of(attempts_against(sender)[:LATEST_LISTED])


def _in_order(race_ids: Iterable[int]) -> list[RaceStandings]:
    order = list(race_ids)
    return sorted(standings_of_races(order), key=lambda standings: order.index(standings.race.pk))

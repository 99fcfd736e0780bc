"""The race pages, and their lists of past races, which Together and a profile show too."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from games.common.errors import NotFoundError
from games.common.pages import page, viewer_of
from games.common.paging import sliced
from games.common.reading import read_query
from games.engine import CARDS
from games.engine.rules import DRAWS
from games.models import Game, Kind, Race
from games.models.mode import mode_of
from games.play.queries.games import viewable_game
from games.play.schemas.replays import replays_of
from games.play.views import side_by_side_page
from games.races.queries.history import (
    attempts_against,
    attempts_at,
    attempts_under_way,
    finished_races_of,
    require_raceable,
)
from games.races.queries.races import (
    RaceStandings,
    race_standings,
    standings_of_races,
)
from games.races.queries.ratings import race_rating_of
from games.races.queries.recordings import is_last_recording, recordings_for
from games.races.queries.series import current_game
from games.races.schemas.races import RacerView, RaceView, race_view
from games.races.services.clock import current_race
from games.rankings.schemas import BoardQuery

_ATTEMPTS_A_PAGE = 20
_LATEST_LISTED = 10


def hub_context(viewer: Player | None) -> dict[str, object]:
    """For Together's page: the recordings on offer, and the viewer's rating and past races."""
    context: dict[str, object] = {
        "recorded_draws": [draw for draw in DRAWS if recordings_for(viewer, draw).exists()],
    }
    if viewer:
        context["race_rating"] = race_rating_of(viewer.pk)
        past = finished_races_of(viewer).values_list("pk", flat=True)[:_LATEST_LISTED]
        context["outcomes"] = outcomes_of(past, viewer, viewer).values()
        context["attempts"] = latest_attempts_against(viewer)
    return context


def room_named(typed: str) -> Race:
    """People paste the whole link as often as they type the code."""
    last_part = typed.split("?")[0].strip().rstrip("/").rpartition("/")[2]
    return current_race("".join(filter(str.isalnum, last_part)))


@page
def race(request: HttpRequest, code: str) -> HttpResponse:
    try:
        found = race_standings(current_race(code))
    except NotFoundError as error:
        context = {
            "title": gettext("No such room"),
            "message": error.words(gettext),
            "back": "races",
        }
        return render(request, "error.html", context, status=404)
    if "results" not in request.GET and (current := current_game(found, request.user.pk)):
        return redirect("race", current.code)
    view = race_view(found, request.user.pk)
    frame = msgspec.to_builtins({"race": view, "now": timezone.now()})
    mode = mode_of(Kind.RACE)
    table = {"race": view, "frame": frame, "mode": mode, "game_title": mode.name}
    table["is_last_recording"] = is_last_recording(found.race, viewer_of(request))
    return render(request, "races/room.html", table)


@page
def replay(request: HttpRequest, code: str) -> HttpResponse:
    found = race_standings(current_race(code))
    if not found.race.finished_at or found.race.is_called_off:
        return redirect("race", code)
    if found.race.is_shared:
        return render(request, "races/table_replay.html", {"race": found.race})
    replays = replays_of(racer.seat.game for racer in found.racers if racer.seat.game)
    data = {"race": race_view(found, request.user.pk), "replays": replays}
    return side_by_side_page(request, "races/replay.html", {"race": found.race, "data": data})


@page
def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows how the challenger did, and none of the cards. The sender, and those who have taken
    it, see everyone's attempts."""
    viewer = viewer_of(request)
    game = viewable_game(viewer, game_id)
    require_raceable(game)
    is_sender, attempts = viewer == game.player, attempts_at(game)
    if not (is_sender or (viewer and attempts.filter(seats__player=viewer).exists())):
        attempts = attempts.none()
    paging = sliced(attempts, read_query(request.GET, BoardQuery).page, _ATTEMPTS_A_PAGE)
    context = {
        "game": game,
        "is_sender": is_sender,
        "attempts": _attempts_of(paging.rows),
        "racing_now": attempts_under_way(game) if is_sender else 0,
        "paging": paging,
    }
    return render(request, "races/challenge.html", context)


class Outcome(NamedTuple):
    """A past race, from one player's side."""

    race: RaceView
    own: RacerView
    rivals: list[RacerView]
    is_linked: bool
    is_won: bool

    @property
    def is_tied(self) -> bool:
        return any(rival.rank == self.own.rank for rival in self.rivals)

    @property
    def cards_left(self) -> int:
        """Of all its players' together, which is a team's result."""
        return sum(len(CARDS) - racer.home for racer in self.race.players)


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
        for own, racer in zip(view.players, standings.racers, strict=True):
            if own.seat == view.seat:
                outcomes[standings.race.pk] = Outcome(view, own, rivals, is_linked, racer.seat.won)
    return outcomes


def outcomes_by_game(
    games: Iterable[Game], player: Player, viewer: Player | None
) -> dict[str | None, Outcome]:
    """By the game's public id, since merging a guest can give a player two games in one race."""
    outcomes = outcomes_of([game.race_id for game in games if game.race_id], player, viewer)
    return {outcome.race.game: outcome for outcome in outcomes.values()}


def _attempts_of(races: Iterable[Race]) -> list[Attempt]:
    attempts = []
    for standings in _in_order(race.pk for race in races):
        view = race_view(standings, None)
        sender, taker = view.players  # a recording is seated first
        attempts.append(Attempt(view, taker, sender))
    return attempts


def latest_attempts_against(sender: Player) -> list[Attempt]:
    return _attempts_of(attempts_against(sender)[:_LATEST_LISTED])


def _in_order(race_ids: Iterable[int]) -> list[RaceStandings]:
    order = list(race_ids)
    return sorted(standings_of_races(order), key=lambda standings: order.index(standings.race.pk))

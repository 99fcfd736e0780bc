import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from games.common.errors import NotFoundError
from games.common.pages import page, viewer_of
from games.common.paging import sliced
from games.common.reading import read_query
from games.models import Kind, Race
from games.models.mode import mode_of
from games.play.queries.games import viewable_game
from games.play.schemas.replays import replays_of
from games.races.queries.history import attempts_at, can_be_raced, finished_races_of
from games.races.queries.races import public_races, race_standings, standings_of_races
from games.races.queries.ratings import race_rating_of
from games.races.schemas.responses import race_view
from games.races.services.clock import current_race
from games.races.views.outcomes import (
    LATEST_LISTED,
    attempts_of,
    latest_attempts_against,
    outcomes_of,
)
from games.rankings.schemas import BoardQuery

_ATTEMPTS_A_PAGE = 20


@page
def hub(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    typed, problem = request.GET.get("code", ""), ""
    if typed:
        # People paste the whole link as often as they type the code.
        last_part = typed.split("?")[0].strip().rstrip("/").rpartition("/")[2]
        try:
            return redirect("race", current_race("".join(filter(str.isalnum, last_part))).code)
        except NotFoundError as error:
            problem = error.words(gettext)
    own = Race.objects.filter(seats__player=viewer, seats__track__isnull=True, finished_at=None)
    context: dict[str, object] = {
        "typed": typed,
        "problem": problem,
        "in_progress": standings_of_races([race.pk for race in public_races()]),
        "own_races": own.order_by("-pk")[:5] if viewer else [],
        "race_rating": viewer and race_rating_of(viewer.pk),
    }
    if viewer:
        past = finished_races_of(viewer).values_list("pk", flat=True)[:LATEST_LISTED]
        context["outcomes"] = outcomes_of(past, viewer, viewer).values()
        context["attempts"] = latest_attempts_against(viewer)
    return render(request, "races/hub.html", context)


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
    view = race_view(found, request.user.pk)
    frame = msgspec.to_builtins({"race": view, "now": timezone.now()})
    mode = mode_of(Kind.RACE)
    table = {"race": view, "frame": frame, "mode": mode, "game_title": mode.name}
    is_rematch = Race.objects.filter(rematch=found.race).exists()
    return render(request, "races/room.html", {**table, "is_rematch": is_rematch})


@page
def replay(request: HttpRequest, code: str) -> HttpResponse:
    found = race_standings(current_race(code))
    if not found.race.finished_at or found.race.is_called_off:
        return redirect("race", code)
    replays = replays_of(racer.seat.game for racer in found.racers if racer.seat.game)
    data = {"race": race_view(found, request.user.pk), "replays": replays}
    return render(request, "races/replay.html", {"race": found.race, "data": data})


@page
def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows how the challenger did, and none of the cards. The sender, and those who have taken
    it, see everyone's attempts."""
    viewer = viewer_of(request)
    game = viewable_game(viewer, game_id)
    if not can_be_raced(game):
        raise Http404
    is_sender, attempts = viewer == game.player, attempts_at(game)
    if not (is_sender or (viewer and attempts.filter(seats__player=viewer).exists())):
        attempts = attempts.none()
    paging = sliced(attempts, read_query(request.GET, BoardQuery).page, _ATTEMPTS_A_PAGE)
    context = {
        "game": game,
        "is_sender": is_sender,
        "attempts": attempts_of(paging.rows),
        "paging": paging,
    }
    return render(request, "races/challenge.html", context)

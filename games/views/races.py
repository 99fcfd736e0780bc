import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext

from games.errors import NotFoundError
from games.models import Kind, Race
from games.modes.base import mode_of
from games.protocol.races import race_view
from games.protocol.replays import replay_view
from games.selectors.access import viewable_game
from games.selectors.logs import log_of
from games.selectors.races import field_of, fields_of, public_races
from games.selectors.ratings import rating_history
from games.selectors.states import undamaged
from games.services.races.clock import current_race
from games.views.pages import page, viewer_of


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
    context = {
        "typed": typed,
        "problem": problem,
        "in_progress": fields_of([race.pk for race in public_races()]),
        "own_races": own.order_by("-pk")[:5] if viewer else [],
        "history": rating_history(viewer.pk)[-1:] if viewer else [],
    }
    return render(request, "race/hub.html", context)


@page
def race(request: HttpRequest, code: str) -> HttpResponse:
    try:
        view = race_view(field_of(current_race(code)), request.user.pk)
    except NotFoundError as error:
        context = {
            "title": gettext("No such room"),
            "message": error.words(gettext),
            "back": "races",
        }
        return render(request, "error.html", context, status=404)
    frame = msgspec.to_builtins({"race": view, "now": timezone.now()})
    mode = mode_of(Kind.RACE)
    table = {"race": view, "frame": frame, "mode": mode, "game_title": mode.name}
    return render(request, "race/room.html", table)


@page
def replay(request: HttpRequest, code: str) -> HttpResponse:
    found = field_of(current_race(code))
    if not found.race.finished_at:
        return redirect("race", code)
    games = [runner.seat.game for runner in found.runners if runner.seat.game]
    replays = {game.public_id: replay_view(game, log_of(game)) for game, _ in undamaged(games)}
    data = msgspec.to_builtins({"race": race_view(found, request.user.pk), "replays": replays})
    return render(request, "race/replay.html", {"race": found.race, "data": data})


@page
def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    """Shows how the challenger did, and none of the cards."""
    game = viewable_game(viewer_of(request), game_id)
    if not game.is_public or not game.moves:
        raise Http404
    return render(request, "race/challenge.html", {"game": game})

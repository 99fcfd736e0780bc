from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.coach.queries import mistakes_to_practise, next_to_practise, own_mistake
from games.coach.schemas import mistake_view
from games.coach.services.analysis import queue_latest_games
from games.coach.services.practice import exercise_for
from games.common.pages import page, viewer_of
from games.play.schemas.replays import replay_view

_REFRESH_SECONDS = 3


@page
def mistakes(request: HttpRequest) -> HttpResponse:
    """Redirects to the first position to practise, unless the player has just done the last."""
    left = waiting = 0
    if viewer := viewer_of(request):
        waiting, unsolved = queue_latest_games(viewer), mistakes_to_practise(viewer)
        if "round" not in request.GET and (first := unsolved.first()):
            return redirect("mistake", first.analysis.game.public_id, first.seq)
        left = unsolved.count()
    response = render(request, "coach/mistakes.html", {"left": left, "waiting": waiting})
    if waiting and not left:
        response["Refresh"] = f"{_REFRESH_SECONDS}; url={request.path}"
    return response


@page
def mistake(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    viewer = viewer_of(request)
    if viewer is None:
        return redirect_to_login(request.get_full_path())
    found = own_mistake(viewer, game_id, seq)
    game, exercise = found.analysis.game, exercise_for(found)
    context = {
        "game": game,
        "replay": replay_view(game),
        "mistake": mistake_view(found),
        "seen": sorted(exercise.state.seen),
        "following": next_to_practise(viewer, found),
        "left": mistakes_to_practise(viewer).count(),
    }
    return render(request, "coach/mistake.html", context)

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from msgspec.structs import asdict

from games.coach.queries.practice import (
    Selection,
    mistakes_to_practise,
    next_to_practise,
)
from games.coach.schemas import mistake_view
from games.coach.services.analysis import queue_latest_games
from games.coach.services.practice import exercise_for
from games.common.pages import page, viewer_of
from games.common.reading import read_query
from games.models import Mistake
from games.play.queries.games import own_game
from games.play.schemas.replays import replay_view

_REFRESH_SECONDS = 3


@page
def mistakes(request: HttpRequest) -> HttpResponse:
    """Redirects to the first position to practise, unless the player has just done the last."""
    selection, left, waiting, others = read_query(request.GET, Selection), 0, 0, False
    if viewer := viewer_of(request):
        waiting, selected = queue_latest_games(viewer), mistakes_to_practise(viewer, selection)
        if "round" not in request.GET and (first := selected.first()):
            return redirect(_address_of(first, selection))
        left = selected.filter(is_solved=False).count()
        others = not left and mistakes_to_practise(viewer).exists()
    context = {"theme": selection.theme, "left": left, "waiting": waiting, "has_others": others}
    response = render(request, "coach/mistakes.html", context)
    if waiting and not left:
        unsolved = reverse("mistakes", query=_query(Selection(selection.theme)))
        response["Refresh"] = f"{_REFRESH_SECONDS}; url={unsolved}"
    return response


@page
def mistake(request: HttpRequest, game_id: str, seq: int) -> HttpResponse:
    """If the game's analysis is stale, or no longer names this move, it redirects to the review."""
    viewer = viewer_of(request)
    if viewer is None:
        return redirect_to_login(request.get_full_path())
    selection, game = read_query(request.GET, Selection), own_game(viewer, game_id)
    current = mistakes_to_practise(viewer, Selection(again=True))
    found = current.filter(analysis=game.pk, seq=seq).first()
    if found is None:
        return redirect(reverse("replay", args=[game_id], fragment="review"))
    following = next_to_practise(viewer, found, selection)
    context = {
        "game": game,
        "replay": replay_view(game),
        "mistake": mistake_view(found),
        "seen": sorted(exercise_for(found).state.seen),
        "theme": selection.theme,
        "next": _address_of(following, selection)
        if following
        else reverse("mistakes", query={**_query(selection), "round": "over"}),
        "left": mistakes_to_practise(viewer, Selection(selection.theme)).count(),
    }
    return render(request, "coach/mistake.html", context)


def _address_of(mistake: Mistake, selection: Selection) -> str:
    place = [mistake.analysis.game.public_id, mistake.seq]
    return reverse("mistake", args=place, query=_query(selection))


def _query(selection: Selection) -> dict[str, object]:
    return {name: value for name, value in asdict(selection).items() if value}

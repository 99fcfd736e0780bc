from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.protocol.replays import replay_view
from games.selectors.access import viewable_game
from games.selectors.logs import log_of
from games.views.pages import page, viewer_of


@page
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = viewable_game(viewer_of(request), game_id)
    view = replay_view(game, log_of(game))
    return render(request, "replay.html", {"game": game, "replay": view})

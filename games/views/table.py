import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Kind
from games.modes.base import mode_of
from games.protocol.games import game_view
from games.selectors.access import own_game, snapshot_on_the_table
from games.selectors.states import snapshot
from games.views.pages import page, viewer_of


@page
def home(request: HttpRequest) -> HttpResponse:
    """The table. A game under way comes with the page; otherwise the page's script starts one."""
    viewer = viewer_of(request)
    found = snapshot_on_the_table(viewer) if viewer else None
    view = msgspec.to_builtins(found and game_view(found))
    return render(request, "play.html", {"game": view, "mode": mode_of(Kind.SOLO)})


@page
def one_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table for a kind of game that has a page of its own."""
    viewer = viewer_of(request)
    game = own_game(viewer, game_id) if viewer else None
    shown = game.mode.page(game) if game else None
    if game is None or shown is None:
        raise Http404
    if game.is_over:
        return redirect(shown.result_url)
    context = {
        "game": msgspec.to_builtins(game_view(snapshot(game))),
        "back": shown.result_url,
        "mode": game.mode,
        "game_title": game.mode.title(game),
    }
    return render(request, shown.template, context)


daily_game = one_game  # release 0.1.0's name

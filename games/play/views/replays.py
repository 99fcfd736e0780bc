from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.common.pages import page, viewer_of
from games.play.queries.games import viewable_game
from games.play.queries.logs import log_of
from games.play.schemas.deals import shared_deal_view
from games.play.schemas.replays import replay_view
from games.play.services.deals import deal_of

_MOST_FLAGS = 20


@page
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = viewer_of(request)
    game = viewable_game(viewer, game_id)
    view = replay_view(game, log_of(game))
    context = {"game": game, "replay": view, "change": game.mode.rating_change(game)}
    if view.deck:
        origin = request.build_absolute_uri("/")
        context["shared"] = shared_deal_view(deal_of(game), game.rules, origin)
    if viewer and viewer.is_staff and viewer.has_perm("games.view_flag"):
        context["flags"] = game.flags.select_related("reporter").order_by("-pk")[:_MOST_FLAGS]
    return render(request, "play/replay.html", context)

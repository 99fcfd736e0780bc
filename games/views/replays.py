from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.protocol.deals import shared_deal_view
from games.protocol.replays import replay_view
from games.selectors.access import viewable_game
from games.selectors.ladder import changes_in
from games.selectors.logs import log_of
from games.services.deals import deal_of
from games.views.pages import page, viewer_of

_MOST_FLAGS = 20


@page
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = viewer_of(request)
    game = viewable_game(viewer, game_id)
    view = replay_view(game, log_of(game))
    context = {"game": game, "replay": view, "change": changes_in([game]).get(game.pk)}
    if view.deck:
        context["shared"] = shared_deal_view(
            deal_of(game), game.rules, request.build_absolute_uri("/")
        )
    if viewer and viewer.is_staff and viewer.has_perm("games.view_flag"):
        context["flags"] = game.flags.select_related("reporter").order_by("-pk")[:_MOST_FLAGS]
    return render(request, "replay.html", context)

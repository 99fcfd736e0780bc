from functools import partial
from typing import Any

import msgspec
from django.contrib.auth.views import redirect_to_login
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.services import create_guest
from accounts.sessions import log_in_guest
from games.common.encoding import to_json
from games.common.errors import TooManyError, refusal_for
from games.common.pages import page, viewer_of
from games.models.mode import GamePage, mode_of
from games.play.queries.games import games_under_way, open_games, own_game, viewable_game
from games.play.queries.states import Snapshot, snapshot
from games.play.schemas.deals import shared_deal_view
from games.play.schemas.games import game_view
from games.play.schemas.replays import replay_view
from games.play.services import endings
from games.play.services.deals import deal_of
from games.play.services.guests import cleared_guest_in, new_guests, remember_guest

_MOST_FLAGS = 20
_DATA_SCRIPT = b'<script id="data" type="application/json">'


@page
def one_game(request: HttpRequest, game_id: str) -> HttpResponse:
    """The table for one open game, on its mode's page."""
    viewer = viewer_of(request)
    if viewer is None:
        return redirect_to_login(request.get_full_path())
    game = own_game(viewer, game_id)
    shown = game.mode.page(game)
    if shown is None:
        raise Http404
    if game.is_over:
        return redirect(shown.result_url)
    context = {
        "back": shown.result_url,
        "section": shown.section,
        "mode": game.mode,
        "game_title": game.mode.title(game),
    }
    return table_page(request, shown.template, snapshot(game), context)


def empty_table_page(
    request: HttpRequest, kind: str, shown: GamePage, start: dict[str, object]
) -> HttpResponse:
    """A table whose script starts the game, so that no clock runs while the page loads."""
    mode = mode_of(kind)
    context = {"back": shown.result_url, "mode": mode, "game_title": str(mode.name), "start": start}
    return table_page(request, shown.template, None, context)


def table_page(
    request: HttpRequest, template: str, found: Snapshot | None, context: dict[str, object]
) -> HttpResponse:
    view = msgspec.to_builtins(found and game_view(found))
    others = partial(_other_games, viewer_of(request), found)  # for the templates that ask
    return render(request, template, {"game": view, "other_games": others, **context})


def _other_games(viewer: Player | None, found: Snapshot | None) -> dict[str, object] | None:
    """How many other games are under way, and the one to name: any against a clock comes first."""
    if viewer is None:
        return None
    others = games_under_way(viewer).exclude(pk__in=[found.game.pk] if found else [])
    first = others.order_by(F("deadline").asc(nulls_last=True), "-played_at").first()
    return {"count": others.count(), "name": first.description, "url": first.url} if first else None


@require_POST
def resign(request: HttpRequest, game_id: str) -> HttpResponse:
    """For the list of open games."""
    viewer = viewer_of(request)
    for game in open_games(viewer).filter(public_id=game_id) if viewer else ():
        endings.resign(game)
    return redirect("me")


@page
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    viewer = viewer_of(request)
    game = viewable_game(viewer, game_id)
    if elsewhere := game.mode.replay_url(game, viewer):
        return redirect(elsewhere)
    view = replay_view(game)
    context = {"game": game, "replay": view, "change": game.mode.rating_change(game)}
    if view.deck:
        origin = request.build_absolute_uri("/")
        context["shared"] = shared_deal_view(deal_of(game), game.rules, origin)
    if viewer and viewer.is_staff and viewer.has_perm("games.view_flag"):
        context["flags"] = game.flags.select_related("reporter").order_by("-pk")[:_MOST_FLAGS]
    return render(request, "play/replay.html", context)


def side_by_side_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """A page of several replays, whose `data` is added after rendering. It may be 10 MB, which
    templates would copy twenty times, each time holding the GIL."""
    response = render(request, template, context)
    before, start, after = response.content.partition(_DATA_SCRIPT)
    data = to_json(context["data"]).replace(b"<", rb"\u003C")  # or a name could end the script
    response.content = b"".join([before, start, data, after])
    return response


@require_POST
def become_guest(request: HttpRequest) -> HttpResponse:
    """A page's script calls this just before its first game, so a bare page view stores nothing."""
    if not request.user.is_authenticated:
        try:
            new_guests.spend(request.META.get("REMOTE_ADDR"))
        except TooManyError as error:
            status, code, message, _ = refusal_for(error)
            wait = {"Retry-After": str(error.retry_after)}
            return JsonResponse({"code": code, "message": message}, status=status, headers=wait)
        guest = create_guest()
        if cleared := cleared_guest_in(request.session):
            remember_guest(cleared, guest)
        log_in_guest(request, guest)
        return JsonResponse({"guest": guest.pk})  # or the page would have to ask /offline/player/
    return HttpResponse(status=204)

from functools import partial

import msgspec
from django.contrib.auth.views import redirect_to_login
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts.models import Player
from games.messages.boards import DailyBoardQuery
from games.messages.reading import read_query
from games.models import Game, Kind
from games.modes import ladder
from games.modes.base import mode_of
from games.modes.daily import page_for
from games.protocol.games import game_view
from games.selectors.access import (
    games_under_way,
    last_result,
    open_games,
    own_game,
    snapshot_on_the_table,
)
from games.selectors.dailies import day_named, glances_at
from games.selectors.ladder import open_game_of
from games.selectors.states import Snapshot, first_undamaged, snapshot
from games.services import play
from games.views.pages import page, viewer_of


@page
def home(request: HttpRequest) -> HttpResponse:
    """The table. A game under way comes with the page; otherwise the page's script starts one."""
    viewer = viewer_of(request)
    # Most players have one open game at most, and then this is the only query for them.
    opened = list(open_games(viewer)[:2]) if viewer else []
    if viewer and len(opened) > 1:
        found = snapshot_on_the_table(viewer)
    else:
        found = first_undamaged(game for game in opened if game.kind == Kind.SOLO)
    last = last_result(viewer) if viewer and not (found and found.game.seq) else None
    context: dict[str, object] = {
        "mode": mode_of(Kind.SOLO),
        "last_game": last and {"id": last.public_id, "status": last.status},
    }
    if len(opened) == bool(found):
        context["other_games"] = None
    return table_page(request, "play.html", found, context)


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


@page
def daily_table(request: HttpRequest, day: str) -> HttpResponse:
    """A table with no game. Its script starts one, so no clock runs until it has loaded."""
    when, draw = day_named(day), read_query(request.GET, DailyBoardQuery).draw
    viewer = viewer_of(request)
    glances = glances_at(viewer, when) if viewer else []
    played = [each for each in glances if (each.day, each.draw) == (when, draw)]
    for attempt in played:
        if attempt.is_open and attempt.ranked and not attempt.is_overdue:
            return redirect("game", Game.objects.get(pk=attempt.pk).public_id)
    is_practice = bool(played) or when != timezone.localdate()
    shown, mode = page_for(when, draw), mode_of(Kind.DAILY)
    context = {
        "back": shown.result_url,
        "mode": mode,
        "game_title": str(mode.name),
        "start": {"day": when, "draw": draw, "is_practice": is_practice},
    }
    return table_page(request, shown.template, None, context)


@page
def ladder_table(request: HttpRequest) -> HttpResponse:
    """As `daily_table`."""
    viewer, draw = viewer_of(request), read_query(request.GET, DailyBoardQuery).draw
    game = open_game_of(viewer.pk, draw) if viewer else None
    if game and not game.is_overdue(timezone.now()) and first_undamaged([game]):
        return redirect("game", game.public_id)
    shown, mode = ladder.page_for(draw), mode_of(Kind.LADDER)
    context = {
        "back": shown.result_url,
        "mode": mode,
        "game_title": str(mode.name),
        "start": {"draw": draw},
    }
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
        play.resign(game)
    return redirect("own_profile")

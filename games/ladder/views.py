from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from games.common.pages import page, viewer_of
from games.common.reading import read_query
from games.ladder.board import LadderBoard
from games.ladder.mode import page_for
from games.ladder.queries import open_game_of
from games.ladder.rules.tiers import TIERS
from games.ladder.services.games import current_summary
from games.models import Kind
from games.play.queries.states import first_undamaged
from games.play.schemas.requests import DrawChoice
from games.play.views import empty_table_page
from games.rankings.queries.leaderboards import page_of
from games.rankings.schemas import DailyBoardQuery

_ROWS_SHOWN = 10


@page
def ladder(request: HttpRequest) -> HttpResponse:
    viewer, draw = viewer_of(request), read_query(request.GET, DrawChoice).draw
    summary = current_summary(viewer, draw)
    board = LadderBoard.of(draw).including_programs(summary.rating.via_api)
    context = {
        **summary._asdict(),
        "draw": draw,
        "tiers": TIERS,
        "own_tier": None if summary.rating.is_provisional else summary.rating.tier,
        "board": page_of(board.settled, 1, viewer, _ROWS_SHOWN),
    }
    return render(request, "ladder/home.html", context)


@page
def ladder_table(request: HttpRequest) -> HttpResponse:
    viewer, draw = viewer_of(request), read_query(request.GET, DailyBoardQuery).draw
    game = open_game_of(viewer.pk, draw) if viewer else None
    if game and not game.is_overdue(timezone.now()) and first_undamaged([game]):
        return redirect("game", game.public_id)
    return empty_table_page(request, Kind.LADDER, page_for(draw), {"draw": draw})

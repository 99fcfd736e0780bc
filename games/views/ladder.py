from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.boards.ratings import LadderBoard
from games.messages.games import DrawChoice
from games.messages.reading import read_query
from games.selectors.ladder import PROVISIONAL_GAMES
from games.selectors.leaderboards import page_of
from games.services.ladder import current_outlook
from games.views.pages import page, viewer_of

_ROWS_SHOWN = 10


@page
def ladder(request: HttpRequest) -> HttpResponse:
    viewer, draw = viewer_of(request), read_query(request.GET, DrawChoice).draw
    outlook = current_outlook(viewer, draw)
    board = LadderBoard.of(draw).including_programs(outlook.climb.via_api)
    context = {
        **outlook._asdict(),
        "draw": draw,
        "provisional_games": PROVISIONAL_GAMES,
        "board": page_of(board.settled, 1, viewer, _ROWS_SHOWN),
    }
    return render(request, "ladder/home.html", context)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.common.pages import page, viewer_of
from games.progress.queries.medals import deal_wins
from games.progress.queries.trophies import trophies_of
from games.progress.rules.medals import tallies_of
from games.progress.rules.trophies import TROPHIES


@page
def trophies(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    months = tallies_of(deal_wins(viewer.pk)) if viewer else []
    context = {
        **trophies_of(viewer)._asdict(),
        "total": len(TROPHIES),
        "months": [month for month in months if month.medal],
    }
    return render(request, "progress/trophies.html", context)

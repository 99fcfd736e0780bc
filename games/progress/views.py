from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.common.pages import page, viewer_of
from games.progress.queries.trophies import trophies_of
from games.progress.rules.trophies import TROPHIES


@page
def trophies(request: HttpRequest) -> HttpResponse:
    context = {**trophies_of(viewer_of(request))._asdict(), "total": len(TROPHIES)}
    return render(request, "progress/trophies.html", context)

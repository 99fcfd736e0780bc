from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.common.charts import rating_chart
from games.common.pages import page, viewer_of
from games.models.daily import start_of
from games.puzzles.queries.lessons import progress_of
from games.puzzles.queries.results import summary_of
from games.puzzles.rules.ratings import PROVISIONAL_ATTEMPTS


@page
def home(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    player_id = viewer.pk if viewer else None
    summary = summary_of(player_id)
    context = {
        "puzzles": summary,
        "attempts_to_go": PROVISIONAL_ATTEMPTS - summary.skill.attempts,
        "next_daily_at": start_of(summary.day + timedelta(days=1)),
        "chart": rating_chart(summary.history) if len(summary.history) > 2 else None,
        "lessons": progress_of(player_id),
    }
    return render(request, "puzzles/home.html", context)

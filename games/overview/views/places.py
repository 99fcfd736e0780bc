"""The pages of two of the navigation's five places: Improve and Me."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.coach.queries.games import ACCURACY, games_to_learn_from
from games.coach.queries.practice import mistakes_to_practise
from games.coach.queries.progress import results_by_difficulty, trend_of
from games.coach.queries.themes import habits_of
from games.coach.services.analysis import queue_latest_games
from games.common.pages import page, viewer_of
from games.models import Kind
from games.overview.queries import ladder_ratings_of, other_wins_of, statistics_of, totals_by_draw
from games.overview.views.charts import trend_chart
from games.play.queries.games import games_under_way, history_of
from games.progress.queries.trophies import trophies_of
from games.puzzles.queries.lessons import progress_of
from games.puzzles.queries.ratings import skill_of
from games.races.views import outcomes_by_game

_GAMES_LISTED = 5


@page
def improve(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    player_id = viewer.pk if viewer else None
    context: dict[str, object] = {
        "puzzle_skill": skill_of(player_id),
        "lessons": progress_of(player_id),
    }
    if viewer:
        games = games_to_learn_from(viewer).annotate(accuracy=ACCURACY)
        context |= {
            "awaiting_analysis": queue_latest_games(viewer),
            "mistakes": mistakes_to_practise(viewer).count(),
            "habits": habits_of(viewer),
            "games": [(game, None) for game in games[:_GAMES_LISTED]],
            "ladder": ladder_ratings_of(viewer),
            "trend": trend_chart(trend_of(viewer)),
            "by_difficulty": results_by_difficulty(viewer),
        }
    return render(request, "overview/improve.html", context)


@page
def me(request: HttpRequest) -> HttpResponse:
    viewer = viewer_of(request)
    context: dict[str, object] = {"player": viewer, "trophies": trophies_of(viewer)}
    if viewer:
        statistics = statistics_of(viewer)
        games = list(history_of(viewer)[:_GAMES_LISTED])
        outcomes = outcomes_by_game(
            [game for game in games if game.kind == Kind.SHARED], viewer, viewer
        )
        context |= {
            "statistics": statistics,
            "puzzle_skill": skill_of(viewer.pk),
            "other_wins": other_wins_of(viewer),
            "by_draw": totals_by_draw(statistics),
            "open_games": games_under_way(viewer),
            "games": [(game, outcomes.get(game.public_id)) for game in games],
            "outcomes": outcomes,
        }
    return render(request, "overview/me.html", context)

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.models import Player
from accounts.spelling import folded
from games.coach.queries.progress import results_by_difficulty, trend_of
from games.coach.queries.themes import habits_of
from games.coach.services.analysis import queue_latest_games
from games.common.charts import rating_chart
from games.common.pages import page, viewer_of
from games.common.paging import sliced
from games.common.players import account_named
from games.common.rates import downloads
from games.common.reading import read_query
from games.common.streaming import download_of
from games.daily.views.calendars import recent_weeks
from games.ladder.queries import ladder_changes, ladder_history
from games.overview.queries import relationship_of, statistics_of
from games.overview.schemas.exports import account_file
from games.overview.views.charts import trend_chart
from games.play.queries.games import history_of, open_games
from games.progress.queries.trophies import trophies_of
from games.puzzles.queries.ratings import skill_of
from games.puzzles.queries.results import latest_ratings
from games.races.queries.history import attempt_counts, games_to_send
from games.races.queries.ratings import RaceSkill
from games.races.views import latest_attempts_against, outcomes_by_game
from games.rankings.schemas import BoardQuery
from siteconfig.current import site

_GAMES_A_PAGE = 20
_WEEKS_SHOWN = 26
_RATINGS_CHARTED = 200


@page
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = account_named(name)
    if folded(name) != folded(player.username):  # a former name, so the redirect is not permanent
        return redirect(reverse("profile", args=[player.username], query=request.GET))
    return _profile_of(player, request)


@page
def own_profile(request: HttpRequest) -> HttpResponse:
    """All of the viewer's games. Guests have no public page, but may see their own."""
    viewer = viewer_of(request)
    if viewer is None:
        return redirect("me")
    return _profile_of(viewer, request) if viewer.is_guest else redirect("profile", viewer.username)


def _profile_of(player: Player, request: HttpRequest) -> HttpResponse:
    history = history_of(player).prefetch_related("race")
    paging = sliced(history, read_query(request.GET, BoardQuery).page, _GAMES_A_PAGE)
    shown, viewer = paging.rows, viewer_of(request)
    is_own = viewer == player
    outcomes = outcomes_by_game(shown, player, viewer)
    attempts = attempt_counts(shown) if is_own else {}
    statistics, changes = statistics_of(player), ladder_changes(shown)
    puzzle_ratings = latest_ratings(player.pk)
    context = {
        "player": player,
        "is_own": is_own,
        "relationship": relationship_of(viewer, player),
        "games_to_send": games_to_send(viewer) if viewer else [],
        "open_games": open_games(player),
        "statistics": statistics,
        "trophies": None if is_own else trophies_of(player),
        "days": recent_weeks(_WEEKS_SHOWN, statistics.days_won),
        "chart": rating_chart([RaceSkill().rating, *statistics.race_ratings][-_RATINGS_CHARTED:]),
        "ladder": [
            (draw, rating, rating_chart(ladder_history(rating, player.pk, draw, _RATINGS_CHARTED)))
            for draw, rating in statistics.ladder.items()
        ],
        "puzzle_skill": skill_of(player.pk),
        "puzzle_chart": rating_chart(puzzle_ratings) if len(puzzle_ratings) > 1 else None,
        "trend": trend_chart(trend_of(player)),
        "habits": habits_of(player),
        "by_difficulty": results_by_difficulty(player),
        "awaiting_analysis": queue_latest_games(player) if is_own else 0,
        "history": [
            (game, outcomes.get(game.public_id), attempts.get(game.pk), changes.get(game.pk))
            for game in shown
        ],
        "attempts": latest_attempts_against(player) if is_own and paging.number == 1 else [],
        "paging": paging,
        "section": "me" if is_own else "together",
    }
    return render(request, "overview/profile.html", context)


@login_required
@page
def download(request: HttpRequest) -> StreamingHttpResponse:
    """All that is stored of a player. Cards that are secret stay so."""
    downloads.spend(request.user.pk)
    player = Player.objects.get(pk=request.user.pk or 0)
    return download_of(account_file(player), "application/json", f"{site().slug}.json")

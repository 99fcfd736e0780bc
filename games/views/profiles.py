import asyncio
from collections.abc import AsyncIterator
from functools import partial

import msgspec
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.models import Player
from admission import BusyError, Priority
from games.errors import DamagedGameError
from games.messages.boards import BoardQuery
from games.messages.reading import read_query
from games.protocol.clubs import social_record
from games.protocol.replays import replay_view
from games.runtime import gate
from games.selectors.access import open_games
from games.selectors.friends import acquaintance
from games.selectors.ladder import changes_in, history_to
from games.selectors.logs import log_of
from games.selectors.paging import sliced
from games.selectors.progress import WINDOW, Form, form_of, results_by_difficulty
from games.selectors.race_history import attempt_counts
from games.selectors.ratings import Skill
from games.selectors.statistics import account_named, history_of, statistics_of
from games.services.analysis import catch_up
from games.views.calendars import recent_weeks
from games.views.outcomes import latest_attempts_against, outcomes_of
from games.views.pages import page, viewer_of

_GAMES_A_PAGE = 20
_WEEKS_SHOWN = 26
_RATINGS_CHARTED = 200
_TRIES_A_GAME = 12


@page
def profile(request: HttpRequest, name: str) -> HttpResponse:
    return _profile_of(account_named(name), request)


@page
def own_profile(request: HttpRequest) -> HttpResponse:
    """Guests have no public page, but may see their own."""
    viewer = viewer_of(request)
    if viewer is None:
        return redirect_to_login(request.get_full_path())
    return _profile_of(viewer, request) if viewer.is_guest else redirect("profile", viewer.username)


def _profile_of(player: Player, request: HttpRequest) -> HttpResponse:
    paging = sliced(history_of(player), read_query(request.GET, BoardQuery).page, _GAMES_A_PAGE)
    shown, viewer = paging.rows, viewer_of(request)
    raced = outcomes_of([game.race_id for game in shown if game.race_id], player, viewer)
    # By game, since a login may have brought a second one from the same race.
    outcomes = {outcome.race.game: outcome for outcome in raced.values()}
    taken = attempt_counts(shown) if viewer == player else {}
    statistics, changes = statistics_of(player), changes_in(shown)
    context = {
        "player": player,
        "known": acquaintance(viewer, player),
        "open_games": open_games(player),
        "statistics": statistics,
        "days": recent_weeks(_WEEKS_SHOWN, statistics.days_won),
        "chart": _chart([Skill().rating, *statistics.ratings][-_RATINGS_CHARTED:]),
        "climbs": [
            (draw, climb, _chart(history_to(climb, player.pk, draw, _RATINGS_CHARTED)))
            for draw, climb in statistics.climbs
        ],
        "form": _form_chart(form_of(player)),
        "by_difficulty": results_by_difficulty(player),
        "waiting": catch_up(player) if viewer == player else 0,
        "history": [
            (game, outcomes.get(game.public_id), taken.get(game.pk), changes.get(game.pk))
            for game in shown
        ],
        "attempts": latest_attempts_against(player)
        if viewer == player and paging.number == 1
        else [],
        "paging": paging,
    }
    return render(request, "profile.html", context)


def _chart(ratings: list[int]) -> dict[str, object]:
    """A line in a box 400 wide and 100 high."""
    low, high = min(ratings), max(ratings)
    across, up = 400 / max(len(ratings) - 1, 1), 100 / max(high - low, 1)
    points = (f"{i * across:.0f},{(high - rating) * up:.0f}" for i, rating in enumerate(ratings))
    return {"low": low, "high": high, "points": " ".join(points)}


def _form_chart(form: list[Form]) -> dict[str, object]:
    """Two lines in the same box. A single game is drawn right across."""
    if not form:
        return {}
    form = form * 2 if len(form) == 1 else form

    def line(values: list[float | None]) -> str:
        across = 400 / (len(values) - 1)
        known = ((i, value) for i, value in enumerate(values) if value is not None)
        return " ".join(f"{i * across:.0f},{100 - value:.0f}" for i, value in known)

    return {
        "first": form[0],
        "latest": form[-1],
        "wins": line([each.won for each in form]),
        "accuracies": line([each.accuracy for each in form]),
        "window": WINDOW,
    }


@never_cache
@login_required
def download(request: HttpRequest) -> StreamingHttpResponse:
    """All that is stored of a player, a game at a time. Cards that are secret stay so."""
    player = Player.objects.get(pk=request.user.pk or 0)
    account = {
        "name": player.username,
        "email": player.email,
        "joined": player.date_joined,
        "preferences": player.preferences,
        **social_record(player),
    }
    game_ids = list(player.games.order_by("pk").values_list("pk", flat=True))

    def encoded(game_id: int) -> bytes:
        try:
            game = player.games.get(pk=game_id)
            return msgspec.json.encode(replay_view(game, log_of(game)))
        except DamagedGameError as error:
            return msgspec.json.encode({"id": game.public_id, "error": error.words(gettext)})
        finally:
            close_old_connections()  # a slow client must not hold a database connection

    async def in_turn(game_id: int) -> bytes:
        """A download that has begun cannot be refused, so it waits out a busy spell."""
        for _ in range(_TRIES_A_GAME - 1):
            try:
                return await gate.run(Priority.ARRIVING, partial(encoded, game_id))
            except BusyError as error:
                await asyncio.sleep(error.retry_after)
        return await gate.run(Priority.ARRIVING, partial(encoded, game_id))

    async def parts() -> AsyncIterator[bytes]:
        yield b'{"account": ' + msgspec.json.encode(account) + b', "games": ['
        for index, game_id in enumerate(game_ids):
            yield (b",\n" if index else b"\n") + await in_turn(game_id)
        yield b"\n]}\n"

    # Marked as not encoded, because the gzip middleware would compress each part on its own,
    # and browsers read only the first.
    headers = {
        "Content-Disposition": 'attachment; filename="klondike.json"',
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(parts(), content_type="application/json", headers=headers)

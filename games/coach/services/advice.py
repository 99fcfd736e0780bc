"""Advice and hints during a game, and the review after it.

A winnable game stores its winning line, so a hint on that line is a look-up. Off the line the
solver searches, and if the win is gone it finds the last winnable position.
"""

from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.coach.queries.games import require_reviewable
from games.coach.reasons import CoachReason
from games.coach.rules import Route, route_of
from games.common import broadcast
from games.common.errors import ForbiddenError
from games.common.rates import Rate
from games.common.reasons import Reason
from games.common.solver_pool import pool, searches
from games.common.workers.findings import Assessment
from games.engine import (
    Action,
    IllegalMoveError,
    Move,
    Sight,
    State,
    Status,
)
from games.models import Game, Review, WinningLine
from games.models.solved import write_line
from games.play.queries.long_logs import all_moves, run_by_length
from games.play.queries.states import snapshot
from games.play.rules.history import compact
from games.solver.coach.findings import Advice
from games.solver.verdicts import Verdict

HINT_SECONDS = 1.5
REVIEW_SECONDS = 4
_ENDINGS = (Action.RESIGN, Action.OUT_OF_TIME)

questions = Rate("questions", 300, seconds=60, refusal=Reason.MANY_SEARCHES)  # to the coach


class Hint(NamedTuple):
    seq: int  # of the position that it is for
    verdict: Verdict
    move: Move | None
    undos: int | None = None  # how many lead back to a position proved winnable


def give_advice(game: Game) -> tuple[int, Sight, Advice]:
    """With the position that it is for, and its seq."""
    state = _state_to_help_with(game)
    questions.spend(game.player_id)
    sight = run_by_length(game.seq, Sight.of, compact(state))
    advice: Advice = pool.run("advise", sight)
    _record_help(game)
    return state.seq, sight, advice


def give_hint(game: Game) -> Hint:
    state = _state_to_help_with(game)
    route = _route(game, state)
    found, path = _assess(game, route, HINT_SECONDS, caller=game.player_id), route.moves
    moves = " ".join([*path[: found.last_winnable], *map(str, found.line)])
    with transaction.atomic():
        if _record_help(game) and found.last_winnable is not None:
            WinningLine.objects.update_or_create(game=game, defaults={"moves": moves})
    if found.verdict is Verdict.WINNABLE:
        return Hint(state.seq, found.verdict, found.line[0])
    undos = None if found.last_winnable is None else len(path) - found.last_winnable
    return Hint(state.seq, found.verdict, found.guess, undos)


def review(game: Game, caller: object) -> Review:
    require_reviewable(game)
    if game.status == Status.WON:
        return Review(game=game, verdict=Verdict.WINNABLE, is_sure=True, winnable_seq=game.seq)
    if stored := Review.objects.filter(game=game).first():
        return stored

    route = _route(game, snapshot(game).state)
    found = _assess(game, route, REVIEW_SECONDS, caller)
    result = Review(game=game, is_sure=found.is_sure, line=write_line(found.line))
    if found.last_winnable is None:
        result.verdict = Verdict.UNWINNABLE if found.is_sure else Verdict.UNKNOWN
    else:
        # The seq of the entry that left that position: a move, or else the ending.
        left_at = [*route.seqs, game.seq][found.last_winnable]
        result.verdict, result.winnable_seq = Verdict.WINNABLE, left_at - 1
        if found.is_sure and found.verdict is Verdict.UNWINNABLE:
            result.lost_at = left_at
    if found.is_sure:  # else a later search, on a less busy machine, may prove more
        Review.objects.bulk_create([result], ignore_conflicts=True)
    return result


def _state_to_help_with(game: Game) -> State:
    if game.is_over or game.is_overdue(timezone.now()):
        raise IllegalMoveError(CoachReason.NO_HINT_AFTER_END)
    if refusal := game.mode.hint_refusal(game):
        raise ForbiddenError(refusal)
    return snapshot(game).state


def _record_help(game: Game) -> bool:
    """Counts a hint, and unranks the game. False if it has ended meanwhile."""
    playing = Game.objects.filter(pk=game.pk, status=Status.PLAYING)
    is_recorded = playing.update(ranked=False, hints=F("hints") + 1) > 0
    if game.ranked:
        broadcast.publish_on_commit(broadcast.game_topic(game.public_id))
    return is_recorded


def _route(game: Game, state: State) -> Route:
    line = WinningLine.objects.filter(game=game).values_list("moves", flat=True).first() or ""
    return run_by_length(game.seq, route_of, compact(state), game.cards, line)


def _assess(game: Game, route: Route, seconds: float, caller: object) -> Assessment:
    if route.proven and route.proven[0] == len(route.moves):
        return Assessment(Verdict.WINNABLE, *route.proven, is_sure=True)
    searches.spend(caller)
    log = all_moves(game)
    if log and log[-1] in _ENDINGS:
        log.pop()
    found: Assessment = pool.run("assess", game.cards, game.rules, log, route.proven, seconds)
    return found

"""Analyses of ended games: a queue in the database, and the chore that works through it.

An `Analysis` row with no accuracy is in the queue. The chore takes a one-minute lease on it, so
another process takes over after a crash. Each lease counts as one of three tries, unless an outage
cuts it short.
"""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.coach.queries import games_to_learn_from
from games.coach.reasons import CoachReason
from games.common.background import Chore, earliest, soon
from games.common.errors import DamagedGameError, ForbiddenError, UnavailableError
from games.common.leases import claim
from games.common.rates import Rate
from games.common.reasons import Reason
from games.common.solver_pool import analysis_awaited, is_outage, pool
from games.engine import Move, Sight, State, Status
from games.models import Analysis, Game, Mistake
from games.models.analysis import MOST_TRIES
from games.models.solved import write_line
from games.play.queries.long_logs import all_moves, is_long
from games.play.queries.states import snapshot
from games.solver.coach.analysis import Findings, analyse
from games.solver.coach.findings import Advice, Wins
from games.solver.verdicts import Verdict

logger = logging.getLogger(__name__)

MOST_AWAITED = 100
MOST_IN_THE_BACKLOG = 500
LATEST_GAMES = 30  # how many of a player's games `queue_latest_games` covers
_LEASE = timedelta(minutes=1)
_BETWEEN_TRIES = timedelta(seconds=10)
_GIVEN_UP_FOR = timedelta(days=1)  # after which asking starts it afresh
_SECONDS_FOR_A_VERDICT = 0.1

analysis_requests = Rate("analyses", 20, seconds=60, refusal=Reason.MANY_SEARCHES)


@dataclass
class PoolJudge:
    """Each call is a short job, so a player's hint never waits for a whole analysis."""

    in_background: bool

    def advise(self, sight: Sight, samples: range, may_look: bool) -> Advice:
        job = ("advise", sight, samples, may_look)
        advice: Advice = pool.run(*job, in_background=self.in_background)
        return advice

    def wins_after(self, sight: Sight, move: Move, samples: range) -> Wins:
        wins: Wins = pool.run("wins_after", sight, move, samples, in_background=self.in_background)
        return wins


def analysis_of(game: Game, caller: object) -> Analysis | None:
    """None while it is being worked out. Asking puts it ahead of the backlog."""
    if not game.is_public:
        raise ForbiddenError(CoachReason.NO_REVIEW_YET)
    stored = Analysis.objects.filter(game=game).first()
    if stored and stored.is_done:
        return stored
    if pool.is_broken:
        raise UnavailableError(Reason.SOLVER_STOPPED)
    if stored and stored.has_failed:
        if timezone.now() < stored.due_at + _GIVEN_UP_FOR:
            raise UnavailableError(CoachReason.ANALYSIS_FAILED)
        _unfinished().filter(pk=game.pk, due_at=stored.due_at).delete()
        stored = None
    if not (stored and stored.is_awaited):
        snapshot(game)  # raises if it is damaged
        if _queue().filter(is_awaited=True).count() >= MOST_AWAITED:
            raise UnavailableError(Reason.SOLVER_BUSY)
        analysis_requests.spend(caller)
        Analysis.objects.bulk_create([Analysis(game=game)], ignore_conflicts=True)
        Analysis.objects.filter(game=game).update(is_awaited=True)
        analyst.wake_on_commit()
    return None


def queue_latest_games(player: Player) -> int:
    """Queues the player's latest games. Returns how many of those have an analysis to come."""
    latest = games_to_learn_from(player).values_list("pk", "analysis__tries", "analysis__accuracy")
    missing = [
        (pk, tries)
        for pk, tries, accuracy in latest[:LATEST_GAMES]
        if accuracy is None and (tries or 0) < MOST_TRIES
    ]
    if new := [Analysis(game_id=pk) for pk, tries in missing if tries is None]:
        room = max(0, MOST_IN_THE_BACKLOG - _queue().count())
        Analysis.objects.bulk_create(new[:room], ignore_conflicts=True)
        analyst.wake_on_commit()
    return len(missing)


def work_through_queue() -> datetime | None:
    queue = _queue().order_by("-is_awaited", "due_at").select_related("game")
    while pool.is_ready and (analysis := claim(queue, _LEASE)):
        if analysis.is_awaited:
            analysis_awaited.set()
        try:
            _store(analysis, _findings(analysis.game))
        except DamagedGameError:
            analysis.delete()
        except Exception as error:
            row = _unfinished().filter(pk=analysis.pk)
            if is_outage(error):
                row.update(due_at=timezone.now(), tries=analysis.tries)  # as if never claimed
                return soon()
            logger.exception("The analysis of game %s failed", analysis.game.public_id)
            row.update(due_at=timezone.now() + _BETWEEN_TRIES)
        finally:
            analysis_awaited.clear()
    return earliest(_queue())


analyst = Chore("analyst", work_through_queue)


def _unfinished() -> QuerySet[Analysis]:
    return Analysis.objects.filter(accuracy=None)


def _queue() -> QuerySet[Analysis]:
    return _unfinished().filter(tries__lt=MOST_TRIES)


def _findings(game: Game) -> Findings:
    start = State.start(game.cards, snapshot(game).state.rules)
    job = ("decide", start.board, start.rules, _SECONDS_FOR_A_VERDICT)
    is_unwinnable = (
        game.status != Status.WON and pool.run(*job, in_background=True) is Verdict.UNWINNABLE
    )
    log = all_moves(game)
    if not is_long(game.seq):
        return analyse(start, log, PoolJudge(in_background=True), is_unwinnable)
    found: Findings | list[object] = []
    while isinstance(found, list):
        found = pool.run("analyse_on", start, log, is_unwinnable, found, in_background=True)
    return found


@transaction.atomic
def _store(analysis: Analysis, found: Findings) -> None:
    chances = [[seq, round(chance, 4)] for seq, chance in found.chances.items()]
    waiting = _unfinished().filter(pk=analysis.pk)  # its game may have been deleted meanwhile
    if waiting.update(
        accuracy=round(found.accuracy, 1), ending=found.ending.value, chances=chances
    ):
        Mistake.objects.bulk_create(
            Mistake(
                analysis=analysis,
                seq=seq,
                move=str(move),
                plan=write_line(better.plan),
                reason=better.reason,
                chance=round(better.chance, 4),
                loss=round(loss, 4),
            )
            for seq, move, better, loss in found.mistakes
        )

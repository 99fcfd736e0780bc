"""Analyses of ended games: a queue in the database, and the chore that works through it.

An `Analysis` row with no accuracy is in the queue. The chore takes a one-minute lease on it, so
another process takes over after a crash. Each lease counts as one of three tries, unless an outage
cuts it short. A stale analysis goes back into the queue when it is wanted, and keeps its mistakes
until the new ones are stored.
"""

import logging
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.coach.queries.games import LATEST_GAMES, games_to_learn_from, require_reviewable
from games.coach.reasons import CoachReason
from games.coach.services.mistakes import replace_mistakes
from games.common.background import Chore, earliest, soon
from games.common.errors import DamagedGameError, UnavailableError
from games.common.leases import claim
from games.common.rates import Rate
from games.common.reasons import Reason
from games.common.solver_pool import analysis_awaited, coach_is_ready, is_outage, pool
from games.engine import Move, Sight, State, Status
from games.models import Analysis, Game
from games.models.analysis import ANALYSIS_VERSION, MOST_TRIES
from games.play.queries.games import history_of
from games.play.queries.long_logs import all_moves, is_long
from games.play.queries.states import snapshot
from games.solver.coach.findings import Line
from games.solver.coach.judging.analysis import Findings, analyse
from games.solver.verdicts import Verdict

logger = logging.getLogger(__name__)

MOST_AWAITED = 100
MOST_IN_THE_BACKLOG = 500
_LEASE = timedelta(minutes=1)
_BETWEEN_TRIES = timedelta(seconds=10)
_GIVEN_UP_FOR = timedelta(days=1)  # after which asking starts it afresh
_SECONDS_FOR_A_VERDICT = 0.1

analysis_requests = Rate("analyses", 20, seconds=60, refusal=Reason.MANY_SEARCHES)


@dataclass
class PoolJudge:
    """Each call is a short job, so a player's hint never waits for a whole analysis."""

    in_background: bool

    def best_line(self, sight: Sight) -> Line:
        line: Line = pool.run("best_line", sight, in_background=self.in_background)
        return line

    def chance_after(self, sight: Sight, move: Move) -> float:
        chance: float = pool.run("chance_after", sight, move, in_background=self.in_background)
        return chance


def analysis_of(game: Game, caller: object) -> Analysis | None:
    """None while it is being worked out. Asking puts it ahead of the backlog."""
    require_reviewable(game)
    stored = Analysis.objects.filter(game=game).first()
    if stored and stored.is_done and not stored.is_stale:
        return stored
    if pool.is_broken:
        raise UnavailableError(Reason.SOLVER_STOPPED)
    spent = stored if stored and (stored.is_done or stored.has_failed) else None
    if stored and stored.is_awaited and not spent:
        return None
    snapshot(game)  # raises if it is damaged
    if stored and stored.has_failed and timezone.now() < stored.due_at + _GIVEN_UP_FOR:
        raise UnavailableError(CoachReason.ANALYSIS_FAILED)
    if _queue().filter(is_awaited=True).count() >= MOST_AWAITED:
        raise UnavailableError(Reason.SOLVER_BUSY)
    analysis_requests.spend(caller)
    if spent:
        _start_again(Analysis.objects.filter(game=game, due_at=spent.due_at))
    Analysis.objects.bulk_create([Analysis(game=game)], ignore_conflicts=True)
    Analysis.objects.filter(game=game).update(is_awaited=True)
    analyst.wake_on_commit()
    return None


def queue_latest_games(player: Player) -> int:
    """Queues the player's latest games, and the latest of their stale analyses, however old.
    Returns how many of those have an analysis to come."""
    latest = games_to_learn_from(player).values_list("pk", "analysis__tries", "analysis__accuracy")
    missing = {
        pk: tries
        for pk, tries, accuracy in latest[:LATEST_GAMES]
        if accuracy is None and (tries or 0) < MOST_TRIES
    }
    # Those already queued count towards the limit, or each reload would queue as many again.
    older = history_of(player).filter(
        Q(analysis__accuracy__isnull=False) | Q(analysis__tries__lt=MOST_TRIES),
        analysis__version__lt=ANALYSIS_VERSION,
    )
    outdated = dict(older.values_list("pk", "analysis__accuracy")[:LATEST_GAMES])
    stale = [pk for pk, accuracy in outdated.items() if accuracy is not None]
    new = [Analysis(game_id=pk) for pk, tries in missing.items() if tries is None]
    if new or stale:
        room = max(0, MOST_IN_THE_BACKLOG - _queue().count())
        Analysis.objects.bulk_create(new[:room], ignore_conflicts=True)
        _start_again(_stale().filter(pk__in=stale[: max(0, room - len(new))]))
        analyst.wake_on_commit()
    return len({*missing, *outdated})


def work_through_queue() -> datetime | None:
    queue = _queue().order_by("-is_awaited", "due_at").select_related("game")
    while pool.is_ready and (analysis := claim(queue, _LEASE)):
        if analysis.is_awaited:
            analysis_awaited.set()
        row = _unfinished().filter(pk=analysis.pk)
        try:
            _store(analysis, _findings(analysis.game))
        except DamagedGameError:
            row.update(tries=MOST_TRIES)
        except Exception as error:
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


def _stale() -> QuerySet[Analysis]:
    return Analysis.objects.filter(accuracy__isnull=False).exclude(version=ANALYSIS_VERSION)


def _start_again(rows: QuerySet[Analysis]) -> None:
    rows.update(accuracy=None, is_awaited=False, tries=0, due_at=timezone.now())


def _findings(game: Game) -> Findings:
    if not coach_is_ready():  # a job would wait for it to compile, and might time out
        raise UnavailableError(Reason.SOLVER_BUSY)
    start = State.start(game.cards, snapshot(game).state.rules)
    job = ("decide", start.board, start.rules, _SECONDS_FOR_A_VERDICT)
    is_unwinnable = (
        game.status != Status.WON and pool.run(*job, in_background=True) is Verdict.UNWINNABLE
    )
    log, copied = all_moves(game), game.copied_seq or 0
    if not is_long(game.seq):
        return analyse(start, log, PoolJudge(in_background=True), is_unwinnable, copied)
    found: Findings | list[object] = []
    while isinstance(found, list):
        found = pool.run("analyse_on", start, log, is_unwinnable, copied, found, in_background=True)
    return found


@transaction.atomic
def _store(analysis: Analysis, found: Findings) -> None:
    chances = [[seq, round(chance, 4)] for seq, chance in found.chances.items()]
    waiting = _unfinished().filter(pk=analysis.pk)  # its game may have been deleted meanwhile
    if waiting.update(
        version=ANALYSIS_VERSION,
        accuracy=round(found.accuracy, 1),
        ending=found.ending.value,
        chances=chances,
    ):
        replace_mistakes(analysis, found.mistakes)

"""Reads a player's career from their games.

A long one is kept in this process, with a checksum of the games that it covers. Each read compares
that with the database, so nothing has to announce a void, a merge or a late upload: games that
ended since are added, and after any other change the career is counted again from the start.
"""

import threading
from collections import OrderedDict

from django.db.models import Case, Count, OuterRef, Q, QuerySet, Subquery, Sum, When

from accounts.models import Player
from games.common.paging import paced
from games.common.waiting import SingleFlight
from games.engine import Status
from games.models import Game, Kind, PackedLog
from games.play.queries.games import history_of
from games.progress.rules.career import Career, Checksum
from games.progress.rules.results import Result

MOST_KEPT = 200  # careers, of about 4 KB each
FEWEST_GAMES_KEPT = 100  # a shorter career is quick to count, and must not push out a long one
_GAMES_AT_ONCE = 200
_MOST_WAITING = 20  # for another request's count
_ORDER = ("ended_at", "pk")
_LOG = Subquery(PackedLog.objects.filter(game=OuterRef("pk")).values("entries"))

_kept: OrderedDict[int, Career] = OrderedDict()  # by player, the last used last
_lock = threading.Lock()
_counts: SingleFlight[Career] = SingleFlight(_MOST_WAITING)


def career_of(player: Player, until: Game | None = None) -> Career:
    """Up to and including `until`, which must have ended. Callers must not change it."""
    games = history_of(player).filter(voided=False).exclude(kind=Kind.SHARED)
    if until:
        games = games.filter(
            Q(ended_at__lt=until.ended_at) | Q(ended_at=until.ended_at, pk__lte=until.pk)
        )
    sums = games.aggregate(games=Count("*"), ids=Sum("pk", default=0), ms=Sum("ms", default=0))
    checksum = Checksum(*(int(sums[name]) for name in Checksum._fields))
    career = kept = _kept.get(player.pk)
    if career is None or career.checksum != checksum:
        career = _counts.run((player.pk, checksum), lambda: _updated(kept, games, checksum))
    is_past = until and kept and kept.checksum.games > checksum.games
    if checksum.games >= FEWEST_GAMES_KEPT and not is_past:
        _keep(player.pk, career)
    return career


def _updated(kept: Career | None, games: QuerySet[Game], checksum: Checksum) -> Career:
    if kept:
        career = _with_games(kept.copy(), games.filter(ended_at__gt=kept.ended_at))
        if career.checksum == checksum:
            return career
    return _with_games(Career(), games)


def _with_games(career: Career, games: QuerySet[Game]) -> Career:
    """No index has the games in this order, so their ids are sorted once and then looked up."""
    ids = list(paced(games.order_by(*_ORDER).values_list("pk", flat=True).iterator()))
    results = Game.objects.annotate(log=Case(When(status=Status.WON, then=_LOG))).order_by(*_ORDER)
    rows = (
        row
        for start in range(0, len(ids), _GAMES_AT_ONCE)
        for row in results.filter(pk__in=ids[start : start + _GAMES_AT_ONCE]).values_list(
            *Result._fields
        )
    )
    for row in paced(rows):
        career.add(Result._make(row))
    return career


def _keep(player_id: int, career: Career) -> None:
    with _lock:
        _kept[player_id] = career
        _kept.move_to_end(player_id)
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)

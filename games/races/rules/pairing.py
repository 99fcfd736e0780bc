"""Who meets whom in a quick match. It reads and writes nothing."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, TypeAlias

# The widest gap in rating between rivals. After ten seconds it spans nearly everyone.
_FIRST_REACH = 160
_REACH_A_SECOND = 80
_SECONDS_FOR_A_NEW_RIVAL = 5


class WaitingPlayer(NamedTuple):
    """A waiting ticket. They sort by strength, and then by how long they have waited."""

    rating: float
    joined_at: datetime
    player_id: int
    via_api: bool


Pair: TypeAlias = tuple[WaitingPlayer, WaitingPlayer]


def pair_up(
    seekers: Iterable[WaitingPlayer],
    now: datetime,
    met: Mapping[int, Collection[int]] | None = None,
) -> list[Pair]:
    """Gives each seeker, the longest waiting first, the nearest rival in reach. Programs meet
    only programs. `met` has each player's recent rivals, who are a last resort."""
    by_rating = sorted(seekers)
    free = {via_api: [s for s in by_rating if s.via_api == via_api] for via_api in (False, True)}
    pairs = []
    for seeker in sorted(by_rating, key=lambda s: (s.joined_at, s.player_id)):
        others, known = free[seeker.via_api], (met or {}).get(seeker.player_id, ())
        # One who finds nobody stays out: those who came later have a shorter reach.
        if _remove(others, seeker) and (rival := _rival_for(seeker, others, known, now)):
            _remove(others, rival)
            pairs.append((seeker, rival))
    return pairs


def _rival_for(
    seeker: WaitingPlayer, by_rating: Sequence[WaitingPlayer], known: Collection[int], now: datetime
) -> WaitingPlayer | None:
    waited = (now - seeker.joined_at).total_seconds()
    new = [other for other in by_rating if other.player_id not in known] if known else by_rating
    for candidates in (new, by_rating) if waited >= _SECONDS_FOR_A_NEW_RIVAL else (new,):
        rival = _nearest(candidates, seeker.rating)
        if rival and abs(rival.rating - seeker.rating) <= _FIRST_REACH + _REACH_A_SECOND * waited:
            return rival
    return None


def _remove(by_rating: list[WaitingPlayer], seeker: WaitingPlayer) -> bool:
    index = bisect_left(by_rating, seeker)
    is_there = by_rating[index : index + 1] == [seeker]
    if is_there:
        del by_rating[index]
    return is_there


def _nearest(by_rating: Sequence[WaitingPlayer], rating: float) -> WaitingPlayer | None:
    """Of those equally near, the one who has waited longest."""
    above = bisect_left(by_rating, rating, key=lambda s: s.rating)
    near = list(by_rating[above : above + 1])
    if above:
        near.append(
            by_rating[bisect_left(by_rating, by_rating[above - 1].rating, key=lambda s: s.rating)]
        )
    return min(near, key=lambda s: (abs(s.rating - rating), s.joined_at), default=None)

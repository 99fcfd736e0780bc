"""Who meets whom in a quick match. It reads and writes nothing."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, TypeAlias

# The widest gap in OpenSkill's mu between rivals. After ten seconds it spans nearly everyone.
_FIRST_REACH = 4
_REACH_A_SECOND = 2
_SECONDS_FOR_A_NEW_RIVAL = 5


class Seeker(NamedTuple):
    """A waiting ticket. They sort by strength, and then by how long they have waited."""

    mu: float
    joined_at: datetime
    player_id: int
    via_api: bool


Pair: TypeAlias = tuple[Seeker, Seeker]


def pair_up(
    seekers: Iterable[Seeker], now: datetime, met: Mapping[int, Collection[int]] | None = None
) -> list[Pair]:
    """Gives each seeker, the longest waiting first, the nearest rival in reach. Programs meet
    only programs. `met` has each player's recent rivals, who are a last resort."""
    by_mu = sorted(seekers)
    free = {via_api: [s for s in by_mu if s.via_api == via_api] for via_api in (False, True)}
    pairs = []
    for seeker in sorted(by_mu, key=lambda s: (s.joined_at, s.player_id)):
        others, known = free[seeker.via_api], (met or {}).get(seeker.player_id, ())
        # One who finds nobody stays out: those who came later have a shorter reach.
        if _remove(others, seeker) and (rival := _rival_for(seeker, others, known, now)):
            _remove(others, rival)
            pairs.append((seeker, rival))
    return pairs


def _rival_for(
    seeker: Seeker, by_mu: Sequence[Seeker], known: Collection[int], now: datetime
) -> Seeker | None:
    waited = (now - seeker.joined_at).total_seconds()
    new = [other for other in by_mu if other.player_id not in known] if known else by_mu
    for candidates in (new, by_mu) if waited >= _SECONDS_FOR_A_NEW_RIVAL else (new,):
        rival = _nearest(candidates, seeker.mu)
        if rival and abs(rival.mu - seeker.mu) <= _FIRST_REACH + _REACH_A_SECOND * waited:
            return rival
    return None


def _remove(by_mu: list[Seeker], seeker: Seeker) -> bool:
    index = bisect_left(by_mu, seeker)
    is_there = by_mu[index : index + 1] == [seeker]
    if is_there:
        del by_mu[index]
    return is_there


def _nearest(by_mu: Sequence[Seeker], mu: float) -> Seeker | None:
    """Of those equally near, the one who has waited longest."""
    above = bisect_left(by_mu, mu, key=lambda s: s.mu)
    near = list(by_mu[above : above + 1])
    if above:
        near.append(by_mu[bisect_left(by_mu, by_mu[above - 1].mu, key=lambda s: s.mu)])
    return min(near, key=lambda s: (abs(s.mu - mu), s.joined_at), default=None)

"""Pairs the players who wait for a quick match."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple, TypeAlias

# The widest gap in rating between rivals. After ten seconds it spans nearly everyone.
_FIRST_GAP = 160
_GAP_A_SECOND = 80
_SECONDS_FOR_A_NEW_RIVAL = 5


class WaitingPlayer(NamedTuple):
    """Sorts by rating, and then by time of joining."""

    rating: float
    joined_at: datetime
    player_id: int
    via_api: bool


Pair: TypeAlias = tuple[WaitingPlayer, WaitingPlayer]


def pair_up(
    players: Iterable[WaitingPlayer],
    now: datetime,
    met: Mapping[int, Collection[int]] | None = None,
) -> list[Pair]:
    """Gives each player, the longest waiting first, the nearest rival within the allowed gap.
    Programs meet only programs. `met` has each player's recent rivals, who are a last resort."""
    by_rating = sorted(players)
    free = {via_api: [p for p in by_rating if p.via_api == via_api] for via_api in (False, True)}
    pairs = []
    for player in sorted(by_rating, key=lambda p: (p.joined_at, p.player_id)):
        others, known = free[player.via_api], (met or {}).get(player.player_id, ())
        # A player with no rival is not put back: later arrivals allow a narrower gap.
        if _remove(others, player) and (rival := _rival_for(player, others, known, now)):
            _remove(others, rival)
            pairs.append((player, rival))
    return pairs


def _rival_for(
    player: WaitingPlayer, by_rating: Sequence[WaitingPlayer], known: Collection[int], now: datetime
) -> WaitingPlayer | None:
    waited = (now - player.joined_at).total_seconds()
    new = [other for other in by_rating if other.player_id not in known] if known else by_rating
    for candidates in (new, by_rating) if waited >= _SECONDS_FOR_A_NEW_RIVAL else (new,):
        rival = _nearest(candidates, player.rating)
        if rival and abs(rival.rating - player.rating) <= _FIRST_GAP + _GAP_A_SECOND * waited:
            return rival
    return None


def _remove(by_rating: list[WaitingPlayer], player: WaitingPlayer) -> bool:
    index = bisect_left(by_rating, player)
    is_there = by_rating[index : index + 1] == [player]
    if is_there:
        del by_rating[index]
    return is_there


def _nearest(by_rating: Sequence[WaitingPlayer], rating: float) -> WaitingPlayer | None:
    """Of those equally near, the one who has waited longest."""
    above = bisect_left(by_rating, rating, key=lambda p: p.rating)
    near = list(by_rating[above : above + 1])
    if above:
        near.append(
            by_rating[bisect_left(by_rating, by_rating[above - 1].rating, key=lambda p: p.rating)]
        )
    return min(near, key=lambda p: (abs(p.rating - rating), p.joined_at), default=None)

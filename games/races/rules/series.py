"""Who wins a game of a series, and when the series is over."""

from collections.abc import Sequence

from games.engine import CARDS


def winners(ranks: Sequence[int], homes: Sequence[int], is_team: bool) -> list[bool]:
    """For each seat, whether the game counts as its win. A tie is nobody's."""
    if is_team:
        return [all(home == len(CARDS) for home in homes)] * len(homes)
    return [rank == 1 and ranks.count(1) == 1 for rank in ranks]


def wins_needed(best_of: int) -> int:
    return best_of // 2 + 1


def is_over(best_of: int, most_wins: int, team_losses: int) -> bool:
    """Rivals play on until one has enough wins, which ties or a third player may delay. A team can
    also lose. Single games only add up, so their series is never over."""
    return best_of > 1 and max(most_wins, team_losses) >= wins_needed(best_of)

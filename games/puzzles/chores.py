from games.common.background import every
from games.puzzles.board import PUZZLES
from games.rankings.services.standings import drop_idle_ratings


def drop_idle_puzzle_ratings() -> None:
    drop_idle_ratings(PUZZLES.settled)


chores = [every(600, drop_idle_puzzle_ratings)]

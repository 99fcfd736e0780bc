"""The arithmetic of race ratings.

A rating is a moving average of what the player's own results were worth. Rivals decide only the
place, so whatever they do, they cannot move a rating by more than `_COST_OF_NOT_WINNING`.

That is why a poor result lowers a rating even if it comes first. If wins could only add, a player
whose rivals always lose would keep their best races and be spared the rest.
"""

from datetime import timedelta
from math import log2

from games.engine import CARDS

FIRST_RATING = 1000
PROVISIONAL_RACES, PROVISIONAL_RIVALS = 10, 5  # with fewer of either, a rating is provisional
MOST_RATED_MEETINGS, MEETINGS_PERIOD = 2, timedelta(hours=24)  # of one pair of players

_NO_CARD_HOME, _SLOWEST_FINISH = 500, 700
_TIME_LIMIT_SECONDS = 600  # of a quick match
_POINTS_FOR_HALF_THE_TIME = 400
_ADDED_SECONDS = 30  # to every time, so that an instant finish is not worth infinitely much
# By draw. One rating covers both, and the same player finishes fewer deals in draw 3.
_DRAW_BONUS = {1: 0, 3: 100}
_COST_OF_NOT_WINNING = 30
_LONGEST_AVERAGE = 20  # races; from then on the older ones fade


def worth_of(draw: int, home: int, ms: int, is_winner: bool) -> float:
    """The rating of someone whose every race ends like this one. A tie has no winner."""
    if home < len(CARDS):
        worth = _NO_CARD_HOME + (_SLOWEST_FINISH - _NO_CARD_HOME) * home / len(CARDS)
    else:
        speed = (_TIME_LIMIT_SECONDS + _ADDED_SECONDS) / (ms / 1000 + _ADDED_SECONDS)
        worth = _SLOWEST_FINISH + _POINTS_FOR_HALF_THE_TIME * log2(speed)
    return worth + _DRAW_BONUS[draw] - (0 if is_winner else _COST_OF_NOT_WINNING)


def rating_change(rating: float, earlier_races: int, worth: float) -> float:
    """The first rating counts as one race in the average."""
    return (worth - rating) / min(earlier_races + 2, _LONGEST_AVERAGE)

"""A small catalogue for the server's tests, and a client's calls to it."""

from dataclasses import replace

from games.puzzles.rules.themes import PuzzleTheme
from tests.events.organising import ok
from tests.puzzles.samples import TURN

RIGHT, WRONG = [str(move) for move in TURN.solution], ["D", "AD>F"]
THEMES = (PuzzleTheme.WRONG_KING, PuzzleTheme.SPLIT_RUN, PuzzleTheme.TAKE_BACK)
# One position, rated from 600 to 1180, with each theme in turn.
PUZZLES = {
    f"p{n}": replace(TURN, id=f"p{n}", first_rating=600 + 20 * n, themes=(THEMES[n % 3],))
    for n in range(30)
}


def deal(api, way="next", **body):
    return ok(api.post(f"puzzles/{way}/", body))


def attempt(api, puzzle, moves=RIGHT, **body):
    """`puzzle` is one as the API gave it, or an id."""
    puzzle_id = puzzle if isinstance(puzzle, str) else puzzle["id"]
    return ok(api.post(f"puzzles/{puzzle_id}/attempts/", {"moves": moves, **body}))


def results(api):
    return ok(api.get("puzzles/"))

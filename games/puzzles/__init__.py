"""Puzzles and lessons: positions with no luck in them. Models: games/models/puzzles.py.

The puzzles are not rows. They ship in puzzles.txt (rules/catalogue.py), where no face-down card has
a face, so there is none to leak. The database holds only what play has added, by a puzzle's id.

    rules/choice.py       which puzzle comes next, in a streak, and each day
    services/dealing.py   keeps a dealt puzzle open until it is attempted
    services/attempts.py  stores an attempt, with its rating, streak, daily and retry
    rules/ratings.py      the formula, which services/ratings.py applies to both sides

There is one route for attempts, and it is not told which page sent one. An attempt is rated if its
puzzle is open and rated for that player, counts for their streak if that waits for the puzzle, and
so on. Dealing keeps those sets apart. So no page offers a free try at a puzzle that counts.

Dealing and attempts lock the player first, and then any puzzle's rating. docs/puzzles.md has the
rules.
"""

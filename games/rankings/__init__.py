"""Leaderboards: the base classes, the stored rows, ranks, and the live feed.

Models: rankings.py.

A board is an instance of a `Leaderboard` subclass. A mode's `boards` names those that a game is
entered on, and a page reads an equal instance through queries/leaderboards.py. A feature lists a
`Tab` (tab.py) to give its board a page and a REST route.

A `Standing` is one player's row on one board. Its integer `merit` is the whole sort key (rules.py),
so a page is a slice of one index. On a whole board, a rank is four short sums over `Tally`
(queries/board_rows.py).

Rows are derived from games, so a player's can be rebuilt, as after a ban, a void or a sign-up.
A board that is not, such as the puzzles', is listed in its board.py's `boards_without_games`.
Guests and banned players have none. Every change to a player's rows first locks that player
(services/standings.py).
"""

"""Races, of 2 to 8 players on one deal, and shared tables, of 2 to 4 with a deck each.
Models: games/models/race.py and table.py.

There are private rooms (services/rooms.py and starting.py), quick matches (quick_match.py and
matchmaker.py), and races against a bot or a recording (stand_ins.py).

A `Race` is one game. A room's next game is a new row with a new code (services/rematches.py), which
takes over the options, the bots and the running score (services/series.py).

A race's games are created only when its countdown ends, so no route has a card to show before
then. A race that is due to start or end is advanced under its row lock, by whichever chore, socket
or request reads it next (services/clock.py). The transaction that ends its last game also finishes
and rates it (mode.py calls services/results.py).

At a shared table each player has an ordinary `Game`, so logs, resends and acks are the same as
anywhere. The `SharedTable` row adds the piles and the order of everyone's moves:

    games/engine/shared.py         the rules
    games/play/services/tables.py  locks the row, and saves it with each move
    services/tables.py             ends a deserted table, and keeps what its replay needs
    services/table_bots.py         plays the bots, by rules/bot_moves.py and bot_pace.py
    queries/tables.py              each seat's cards, and who may see them, in a race too

Only quick matches between accounts are rated:

    rules/ratings.py     the formula, and every number that tunes it
    services/ratings.py  stores each seat's change when a race finishes
    queries/ratings.py   sums those changes into a rating
    board.py, tabs.py    the leaderboard

A new formula applies only to later races, since earlier changes are stored. docs/rankings.md
explains it to players, and benchmarks/race_ratings/ simulates it.
"""

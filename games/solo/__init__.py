"""Games played alone: the home page, links to deals, practice, and the Scores board.

It stores nothing but `Game` rows (games/models/game.py). Starting a game ends no other, unless the
request names one that it `replaces`.
"""

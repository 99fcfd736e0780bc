"""What a player has to show for their games: trophies, monthly medals, bests and runs of wins.

It stores nothing, and does nothing as a game ends. All of it is counted from `Game` rows when it is
asked for, so past games count, a guest's go with them to an account, and a void takes back whatever
the game had earned. queries/careers.py keeps that quick for a long history. Trophies for
puzzles and lessons are counted from their results in the same way (queries/puzzles.py).

To add a trophy, list it in rules/trophies.py and draw it in static/img/trophies.svg. One for a
count needs no more. A feat also needs its test in rules/feats.py, or in rules/career.py if it
depends on earlier games.
"""

"""What a player has to show for their games: trophies, monthly medals, bests and runs of wins.

It stores nothing. All of it is counted from `Game` rows when it is asked for, so past games count,
a guest's go with them to an account, and a void takes back whatever the game had earned.
"""

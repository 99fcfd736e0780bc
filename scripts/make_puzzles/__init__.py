"""Makes games/puzzles/puzzles.txt. docs/puzzles.md has the method.

python -m scripts.make_puzzles [--processes N]

candidates.py takes positions from games, search.py solves each, worth.py drops the dull ones and
rates the rest, themes.py tags them, and selection.py balances the set. The same code and the same
coach always make the same puzzles. Those already in the file are kept as they are.
"""

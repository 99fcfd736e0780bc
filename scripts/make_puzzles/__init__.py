"""Makes games/puzzles/puzzles.txt. docs/puzzles.md has the method.

python -m scripts.make_puzzles [--processes N]

candidates.py takes positions from games, search.py solves each, worth.py drops the dull ones, and
themes.py and difficulty.py describe the rest. The same code always writes the same puzzles.
"""

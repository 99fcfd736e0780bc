"""Makes the files in games/solver/coach/search/weights/. docs/solver.md has the method.

python -m scripts.train_coach network draw-3 [--games N] [--afresh] [--rates FIRST LAST]
python -m scripts.train_coach chance draw-3 [--games N]

The chance is fitted to games that the network plays, so fit it again after any training.
"""

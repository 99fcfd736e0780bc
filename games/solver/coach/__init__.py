"""The coach, which plays, advises and judges from a `Sight`, so it never sees a hidden card.

Its budget is counted in samples and nodes, not time, and its shuffles are seeded by the sight. So
the same position always gets the same answer.

`advice.py` has the entry points, and `findings.py` their answers. `search/` chooses the moves,
`wording/` explains them, and `judging/` compares a player's with them.
"""

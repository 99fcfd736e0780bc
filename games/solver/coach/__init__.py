"""The coach: a player, adviser and judge whose only input is a `Sight`, so it cannot peek.

Its budget is in samples and nodes, and its shuffles are seeded by the sight, so answers repeat.
"""

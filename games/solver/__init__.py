"""The solver, which sees every card, and the blind player, which sees only what a person would.

Nothing is imported here, so that the web process can read `verdicts` without loading Numba.
"""

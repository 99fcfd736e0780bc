"""Whether puzzle ratings order solvers, and whether a puzzle's own can be pushed."""

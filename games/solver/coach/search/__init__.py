"""Chooses a line, and estimates its chance. The hot loops are compiled, so this loads Numba."""

"""Whether the ladder rates equal skill equally, orders players, and flags outside help."""

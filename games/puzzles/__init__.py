"""Puzzles and lessons: positions with no luck in them."""

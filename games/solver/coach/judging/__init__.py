"""Judges a game that was played: its mistakes and their causes, its accuracy, and practice."""

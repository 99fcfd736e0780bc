"""Confirms every shipped puzzle by search. Run it as `python -m scripts.check_puzzles`.

It knows the rules only through `games.engine`, and shares no code with the generator, so that a
fault in the generator's faster search cannot hide itself.
"""

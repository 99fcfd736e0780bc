"""The lessons: `basics.py` teaches the rules, `strategy.py` the coach's themes, and `course.py`
puts them in order.

A sentence names its cards by placeholder, so that tests/puzzles/lessons/ can check each claim on
the board. Most positions leave cards out of the deck, to keep the table clear.
"""

"""The daily challenge: one winnable deal a day (UTC) in each draw, with its board and streaks.

Model: daily.py.

A player's first game on the deal's own day is their ranked attempt, and any other is practice. The
cards stay secret until the last possible attempt has run out of time. A streak follows the
player's own day instead (streaks.py).

Crowds arrive together at midnight, so the page and the start of a game use prepared queries.
"""

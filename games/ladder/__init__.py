"""The ladder: rated solo games, in which the opponent is a graded deal that nobody else gets.

Models: ladder.py.

A game's `Stake` stores the change for a win and for a loss as it is dealt, and a player has one
open game in each draw. So ending a game needs no rating step: a rating is the sum over the player's
ended games that are not void (queries.py), and a void returns exactly its points.

The stake follows from the rating alone (rules/bands.py), and so does its tier (rules/tiers.py).

A chore keeps deals ready (services/deals.py). Starting a game locks the player, then a deal.
"""

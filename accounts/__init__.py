"""Players, names, sign-up, logins, API tokens, preferences and access to a private site.

It knows nothing of games: the features react to its signals (signals.py). It builds on allauth, and
each module that overrides allauth says why.
"""

"""Events: leagues and tournaments, each a series of rounds. Models: games/models/event.py.

An event's `due_at` says when it next has a step to take, and a chore, or whichever socket or
request reads it first, takes that step (services/clock.py). No points are stored: standings are
computed from the games (queries/standings.py).

Take an event's row lock before any of its games'. Code that holds a game's or a player's lock
never takes an event's: it calls `mark_changed` (services/changes.py), which acts after the commit.

A new event format is a value of `Event.Format`, with a migration. Add it to `EventRequest.format`
(schemas/requests.py) and templates/events/form.html. The code branches on `Event.is_league` alone,
so the new format runs as a tournament until you change:

    rules.py           how a round's results are ordered and scored
    services/clock.py  when rounds open and end
    mode.py            a game's clock, and the cost of a peek

Search for `is_league`, and for "league" in static/js/events/, for the smaller differences.
"""

"""Events: leagues and tournaments, each a series of rounds. Models: games/models/event.py.

An event's `due_at` says when it next has a step to take, and a chore, or whichever socket or
request reads it first, takes that step (services/clock.py). An ended round's points are stored
(queries/points.py), and standings add the open rounds' games to those (queries/standings.py).
Nothing is counted inside a transaction.

A new site starts with a daily public tournament (services/house_events.py).

Lock an event's row first, then its rounds', then its games'. Code that holds a game's or a player's
lock never takes an event's: it calls `mark_changed` (services/changes.py), which acts after the
commit. Code that alters a round's results also calls `mark_results_changed`.

A new event format is a value of `Event.Format`, with a migration. Add it to `EventRequest.format`
(schemas/requests.py) and templates/events/form.html. The server branches on `Event.is_league`, so
there the new format runs as a tournament until you change:

    rules.py, queries/standings.py  how a round is scored, and the final order
    services/clock.py               when rounds open and end, and whom they wait for
    services/dealing.py             who may play a round
    mode.py                         a game's clock, and the cost of a peek

The browser tests for both names, and deals no other format: search static/js/events/ and
templates/events/ for "tournament" and "league". `EventReason.BAD_FORMAT` lists them too.
"""

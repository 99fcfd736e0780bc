"""Clubs: private groups of accounts, with an optional chat webhook. Models: games/models/club.py.

Clubs do not import events, which listen to signals.py instead. A club's home page shows events and
leaderboards too, so it is in games/overview/.

A new field on a club goes in:

    games/models/club.py          `Club`, with a migration
    schemas.py                    `ClubSettings` to set it, `ClubView` and `club_view` to read it
    services/clubs.py             a line in `_CLEANERS`, which validates it (see services/text.py)
    templates/clubs/fields.html   an input of the same name; the form posts to the API
    templates/overview/club.html  the page that shows it

docs/api.md lists the fields, and admin.py those that an operator sees.
"""

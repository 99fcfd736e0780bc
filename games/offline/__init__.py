"""Games that a browser plays with no server, and uploads once they are over.

views.py serves the page and the service worker that caches it, and services.py checks and stores an
upload. The browser's side is in static/js/offline/. The winnable deals are the numbers in
deals.json, which `python -m scripts.offline_deals` writes.

The same worker and outbox serve offline puzzles, whose page is in games/puzzles/views/offline.py.

It stores `Game` rows. The browser files each game under its player's id, and a guest's row may be
deleted before the upload, so a `FormerGuest` (games/models/former_guest.py) maps the old id to the
player that they are now.
"""

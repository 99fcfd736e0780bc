from django.http import HttpRequest, HttpResponse

from games.engine import Status, format_deck
from games.messages.games import Options
from games.messages.reading import read_query
from games.models import Kind
from games.modes.base import mode_of
from games.modes.solo import numbered_title
from games.protocol.deals import deal_named
from games.selectors.access import games_of
from games.selectors.states import first_undamaged
from games.views.pages import page, viewer_of
from games.views.table import table_page


@page
def deal(request: HttpRequest, name: str) -> HttpResponse:
    """A link to a deal. The viewer's open game on it comes with the page; otherwise the page's
    script starts one, so that a link's preview starts nothing. It resigns no other game."""
    linked, rules = deal_named(name), read_query(request.GET, Options).rules
    options = {"draw": rules.draw, "scoring": rules.scoring, "max_recycles": rules.max_recycles}
    deck, viewer = format_deck(linked.deck), viewer_of(request)
    found = played = None
    if viewer:
        games = games_of(viewer).filter(kind=Kind.SOLO, deck=deck, **options)
        found = first_undamaged(games.filter(status=Status.PLAYING)[:1])
        played = games.exclude(status=Status.PLAYING).exclude(moves=0).first()
    by_number = {"number": str(linked.number), "numbering": linked.numbering}
    context: dict[str, object] = {
        "mode": mode_of(Kind.SOLO),
        "linked_title": linked.number and numbered_title(linked.number, linked.numbering),
        "link": {
            "request": options | (by_number if linked.number else {"deck": deck}),
            "played": played and {"id": played.public_id},
        },
    }
    return table_page(request, "play.html", found, context)

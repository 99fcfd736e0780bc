import re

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
    query = {key.removeprefix("amp;"): _trimmed(str(request.GET[key])) for key in request.GET}
    linked, rules = deal_named(_trimmed(name)), read_query(query, Options).rules
    options = {"draw": rules.draw, "scoring": rules.scoring, "max_recycles": rules.max_recycles}
    deck, viewer = format_deck(linked.deck), viewer_of(request)
    found = played = None
    if viewer:
        games = games_of(viewer).filter(kind=Kind.SOLO, deck=deck, **options)
        found = first_undamaged(games.filter(status=Status.PLAYING)[:1])
        ended = games.exclude(status=Status.PLAYING).exclude(moves=0)
        played = ended.filter(status=Status.WON).first() or ended.first()
    by_number = {"number": str(linked.number), "numbering": linked.numbering}
    context: dict[str, object] = {
        "mode": mode_of(Kind.SOLO),
        "linked_title": linked.number and numbered_title(linked.number, linked.numbering),
        "link": {
            "request": options | (by_number if linked.number else {"deck": deck}),
            "played": played and {"id": played.public_id, "status": played.status},
        },
    }
    return table_page(request, "play.html", found, context)


def _trimmed(part: str) -> str:
    """Less the punctuation that followed the link in a sentence."""
    return re.sub(r"\W{1,9}$", "", part)

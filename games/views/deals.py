import re
from urllib.parse import parse_qsl, unquote

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from msgspec.structs import asdict

from games.engine import Status, format_deck
from games.messages.games import Options
from games.messages.reading import read_query
from games.models import Kind
from games.modes.base import mode_of
from games.modes.solo import numbered_title
from games.protocol.deals import deal_named
from games.protocol.games import rules_view
from games.selectors.access import solo_games_on
from games.selectors.states import first_undamaged
from games.views.pages import page, viewer_of
from games.views.table import table_page


@page
def deal(request: HttpRequest, name: str) -> HttpResponse:
    """A link to a deal. The viewer's open game on it comes with the page, or else their result.
    Otherwise the page's script starts one, so that a link's preview starts nothing."""
    linked, rules = deal_named(_trimmed(name)), read_query(_query_of(request), Options).rules
    found = None
    if viewer := viewer_of(request):
        games = solo_games_on(viewer, linked.deck, rules)
        wanted = (Q(status=Status.PLAYING), Q(status=Status.WON), Q(moves__gt=0))
        found = first_undamaged(game for each in wanted for game in games.filter(each)[:1])
    by_number = {"number": str(linked.number), "numbering": linked.numbering}
    cards = by_number if linked.number else {"deck": format_deck(linked.deck)}
    context: dict[str, object] = {
        "mode": mode_of(Kind.SOLO),
        "linked_title": linked.number and numbered_title(linked.number, linked.numbering),
        "link": {**asdict(rules_view(rules)), **cards, "or_resume": True},
    }
    return table_page(request, "play.html", found, context)


def _query_of(request: HttpRequest) -> dict[str, str]:
    """Chats and mail escape a link twice, change its case, and add a query of their own."""
    query = re.sub(r"&amp;|\?", "&", unquote(request.META.get("QUERY_STRING", "")).lower())
    return {name: _trimmed(value) for name, value in parse_qsl(query)}


def _trimmed(part: str) -> str:
    """Less the punctuation that followed the link in a sentence."""
    return re.sub(r"\W{1,9}$", "", part)

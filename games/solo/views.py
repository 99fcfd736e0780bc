import re
from urllib.parse import parse_qsl, unquote

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from msgspec.structs import asdict

from games.common.pages import page, viewer_of
from games.common.reading import read_query
from games.engine import Rules, Status, format_deck
from games.models import Game, Kind
from games.models.game import FRESH_SOURCES
from games.models.mode import mode_of
from games.play.queries.games import open_games
from games.play.queries.states import first_undamaged
from games.play.schemas.deals import deal_named, link_to
from games.play.schemas.games import rules_view
from games.play.schemas.requests import Options
from games.play.services.deals import deal_of
from games.play.views import table_page
from games.solo.mode import numbered_title
from games.solo.queries import game_to_resume, last_result, solo_games_on

_GAME_NAME = re.compile(r"game-([0-9a-z]{1,64})")
_REFRESH_SECONDS = 20


@page
def deal(request: HttpRequest, name: str) -> HttpResponse:
    """A link to a deal. The viewer's open game on it comes with the page, or else their result.
    Otherwise the page's script starts one, so that a link's preview starts nothing."""
    name, rules = _trimmed(name), read_query(_query_of(request), Options).rules
    if by_game := _GAME_NAME.fullmatch(name.lower()):
        return _deal_of_game(request, by_game[1], rules)
    linked, found = deal_named(name), None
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
    return table_page(request, "solo/game.html", found, context)


def _deal_of_game(request: HttpRequest, game_id: str, rules: Rules) -> HttpResponse:
    """A link that names a game, whose player may not have seen its cards. It gives them to nobody
    until the game is over, since anybody might be that player in another browser."""
    game = get_object_or_404(Game, public_id=game_id, kind=Kind.SOLO)
    is_unseen = game.source in FRESH_SOURCES and not game.is_over
    if not (is_unseen or game.deal_is_in_play):
        return redirect(link_to(deal_of(game), rules))
    if not game.is_over and game.player == viewer_of(request):
        return redirect("game", game.public_id)
    response = render(request, "solo/link_waits.html")
    response["Refresh"] = str(_REFRESH_SECONDS)
    return response


def _query_of(request: HttpRequest) -> dict[str, str]:
    """Chats and mail escape a link twice, change its case, and add a query of their own."""
    query = re.sub(r"&amp;|\?", "&", unquote(request.META.get("QUERY_STRING", "")).lower())
    return {name: _trimmed(value) for name, value in parse_qsl(query)}


def _trimmed(part: str) -> str:
    """Without the punctuation that followed the link in a sentence."""
    return re.sub(r"\W{1,9}$", "", part)


@page
def home(request: HttpRequest) -> HttpResponse:
    """The table. A game under way comes with the page; otherwise the page's script starts one."""
    viewer = viewer_of(request)
    # Most players have one open game at most, and then this is the only query for them.
    opened = list(open_games(viewer)[:2]) if viewer else []
    if viewer and len(opened) > 1:
        found = game_to_resume(viewer)
    else:
        found = first_undamaged(game for game in opened if game.kind == Kind.SOLO)
    last = last_result(viewer) if viewer and not (found and found.game.seq) else None
    context: dict[str, object] = {
        "mode": mode_of(Kind.SOLO),
        "last_game": last and {"id": last.public_id, "status": last.status},
    }
    if len(opened) == bool(found):  # there are no others, so skip their query
        context["other_games"] = None
    return table_page(request, "solo/game.html", found, context)

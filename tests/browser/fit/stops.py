"""Where the test goes. A path's {names} are those that `full_site` returns."""

from typing import NamedTuple


class Step(NamedTuple):
    control: str  # to press
    result: str  # which then shows, and is checked


class Stop(NamedTuple):
    path: str
    by: str | None = "account"  # one of the site's sessions, or nobody
    ready: str = "body"  # shows once the page's scripts have filled it
    steps: tuple[Step, ...] = ()
    in_sheet: bool = False
    status: int = 200

    def __str__(self):
        return f"{self.path} ({self.by or 'nobody'}{', in the sheet' * self.in_sheet})"


def _pages(*paths, **options):
    return [Stop(path, **options) for path in paths]


def _dialogs(*names):
    return tuple(Step(f"[data-opens={name}]", f"#{name}") for name in names)


_CARDS, _CELLS = "[data-card]", ".disguised #sheet td"
_SMALL_CARDS = ".seat-view [data-face]"
_NEW = (
    Step("#new", "#new-dialog"),
    Step("[name=deal][value=number]", "#new-dialog"),
    Step("[name=deal][value=deck]", "#new-dialog"),
)
_MENU = Step("#more-tools", "#tools-menu > div")
_TABLE_DIALOGS = _dialogs("help-dialog", "settings-dialog", "keys-dialog")
_YES = "#offer .primary"
_START_AND_RESIGN = (
    Step(_YES, "body:has(#hint:enabled)"),
    Step("#resign", f"body:has({_YES})"),
    Step(_YES, "#result"),
)
# These stops change what they find, so each language has a guest of its own.
_FRESH = "fresh-{language}"

_GAMES = [
    Stop("/", None, "#help-dialog"),
    Stop("/games/{open}/", ready=_CARDS, steps=(_MENU, *_TABLE_DIALOGS, *_NEW)),
    Stop("/", _FRESH, "#result-news li"),
    Stop("/daily/{today}/play/", _FRESH, _YES, _START_AND_RESIGN),
    Stop("/ladder/play/", _FRESH, _YES, _START_AND_RESIGN),
    Stop("/deals/7/", _FRESH, _CARDS),
    Stop("/offline/", ready=_CARDS, steps=(Step("#result-unsent", "#unsent"),)),
    Stop("/replays/{lost}/", ready="body:has(#mistakes button) #show-line"),
    Stop(
        "/mistakes/{lost}/1/?theme=empty_column",
        ready=_CARDS,
        steps=(Step("#show-answer", "#lesson"),),
    ),
    *_pages("/mistakes/?round", "/mistakes/?theme=wrong_king", "/report/{rivals_win}/", "/rules/"),
    *_pages("/daily/", "/daily/{yesterday}/", "/ladder/"),
    *_pages("/daily/{today}/", "/ladder/", by="guest"),
    Stop("/daily/", None),
]

_SOLUTION = Step("#solution", "body:has(#outcome a) #steps")
_PUZZLES = [
    Stop("/puzzles/"),
    Stop("/puzzles/", None),
    *_pages("/puzzles/next/?theme=empty_column", "/puzzles/streak/", ready=_CARDS),
    *_pages("/puzzles/retry/", "/puzzles/daily/", "/puzzles/{puzzle}/", ready=_CARDS),
    Stop("/puzzles/next/", _FRESH, _CARDS, (*_dialogs("puzzle-help"), _SOLUTION)),
    Stop("/puzzles/streak/", _FRESH, _CARDS, (_SOLUTION,)),
    Stop("/puzzles/{puzzle}/", None, _CARDS, (_SOLUTION,)),
    Stop("/puzzles/daily/", _FRESH, _CELLS, (_SOLUTION,), in_sheet=True),
    Stop("/puzzles/offline/", ready=_CARDS, steps=(Step("#themes-title", "#themes-dialog"),)),
    Stop("/puzzles/nosuch/", status=404),
]

_LESSONS = [
    Stop("/lessons/"),
    Stop("/lessons/", None),
    Stop("/lessons/kings/", ready=_CARDS, steps=(Step("#show-move", "#mark"),)),
    Stop("/lessons/counting/#4", ready=_CARDS),
    Stop("/lessons/stock/", ready=_CELLS, in_sheet=True),
    Stop("/lessons/first-game/", _FRESH, _CARDS),
]

_BOARDS = [
    *_pages("/leaderboards/daily/{today}/", "/leaderboards/scores/?period=all"),
    *_pages("/leaderboards/ratings/", "/leaderboards/puzzles/", "/leaderboards/streaks/"),
    Stop("/leaderboards/ladder/?provisional=true"),
    *_pages("/leaderboards/", "/embed/daily/?day={today}", "/embed/ratings/", by=None),
]

_PEOPLE = [
    *_pages("/players/{me}/", "/players/{rival}/", "/friends/", "/notifications/"),
    *_pages("/me/", "/improve/", "/trophies/"),
    *_pages("/me/", "/me/games/", "/improve/", "/trophies/", by="guest"),
    Stop("/me/", None),
]

_RACES = [
    *_pages("/together/", "/challenge/{won}/"),
    Stop("/race/", None),
    Stop("/race/{room}/", "account", "#seats li", (Step("#seats .link", "#remove-dialog"),)),
    Stop("/race/{room}/", "guest", "#seats li"),
    Stop("/race/{series}/?results", ready="#results-rows tr"),
    Stop("/race/{next_game}/", ready="#removed li"),
    Stop("/race/{race}/", ready="#rivals-list li:not(.mine)"),
    Stop("/race/{race}/", "guest", "#watching-list li"),
    Stop("/race/{race}/wall/", ready="#rows li"),
    Stop("/race/{finished_race}/", ready="#results-rows tr"),
    Stop("/race/{finished_race}/replay/", ready=_CARDS),
    Stop("/race/{open_race}/", "guest", _SMALL_CARDS),
    Stop(
        "/race/{own_table}/",
        ready=".others [data-face]",
        steps=(Step("#resign", f"body:has({_YES})"), *_TABLE_DIALOGS),
    ),
    *_pages("/race/{watched_table}/", "/race/{watched_table}/wall/", by=None, ready=_SMALL_CARDS),
    Stop("/race/{ended_table}/replay/", ready=_SMALL_CARDS),
    Stop("/race/{series}/wall/", ready="#footnote:not(:empty)"),
]

_CLUBS_AND_EVENTS = [
    *_pages("/clubs/", "/clubs/{club}/", "/clubs/{club}/members/", "/clubs/{club}/settings/"),
    Stop("/clubs/{club}/join/{invite}/", "guest"),
    *_pages("/events/", "/events/new/", "/events/{coming}/edit/"),
    *_pages("/events/{league}/", "/events/{ended}/", ready="#standings-rows tr"),
    Stop("/events/{league}/", "entrant", "#rivals-list li:not(.mine)"),
    Stop("/events/{coming}/", "guest", "#standings-rows tr"),
    *_pages("/events/{league}/standings/", "/events/{ended}/rounds/1/"),
    Stop("/events/{ended}/rounds/1/replay/", ready=".lane"),
    *_pages("/events/{ended}/wall/", "/walls/{wall}/", ready="#rows li"),
]

_ACCOUNTS = [
    *_pages("/accounts/", "/accounts/name/", "/accounts/delete/", "/accounts/email/"),
    *_pages("/accounts/logout/", "/accounts/password/change/", "/accounts/reauthenticate/"),
    *_pages("/accounts/oidc/", "/accounts/confirm-email/{confirmation}/", "/language/", "/terms/"),
    Stop("/accounts/password/set/", "newcomer"),
    Stop("/accounts/signup/sent/", "applicant"),
    *_pages("/accounts/login/", "/accounts/signup/", "/accounts/signup/{application}/", by=None),
    *_pages(
        "/accounts/inactive/", "/accounts/confirm-email/", "/accounts/oidc/cancelled/", by=None
    ),
    *_pages("/accounts/password/reset/", "/accounts/password/reset/done/", by=None),
    *_pages("/accounts/password/reset/key/{reset}/", "/accounts/password/reset/key/done/", by=None),
    Stop("/nowhere/", status=404),
]

# Its frame is the same on every page, and its type is smaller.
_SHEET = [
    Stop(
        "/sheet/",
        ready=_CELLS,
        steps=(
            *_dialogs("sheet-guide", "settings-dialog"),
            *_NEW,
            Step("#cover", "[data-covered] body"),
        ),
        in_sheet=True,
    ),
    *_pages("/leaderboards/daily/{today}/", "/me/", ready=".disguised", in_sheet=True),
    Stop("/daily/", "guest", ".disguised", in_sheet=True),
]

STOPS = [
    *_GAMES,
    *_PUZZLES,
    *_LESSONS,
    *_BOARDS,
    *_PEOPLE,
    *_RACES,
    *_CLUBS_AND_EVENTS,
    *_ACCOUNTS,
    *_SHEET,
]

# The routes that no stop visits, by the reason. Each is a pattern for the start of a route.
LEFT_OUT = {
    "It is not a page": [
        *("api/v1/", "api/schema/", "healthz", "metrics", "manifest.json", "jsi18n/", "logo/"),
        *("service-worker.js", "offline/player/", "guest/", "preferences/", "accounts/download/"),
        *("puzzles/positions.json", "together/now/"),
    ],
    "It only redirects": [
        *("games/.*/resign/", "deals/<path", "accounts/invitation/"),
        *("accounts/login/code/", "accounts/reauthenticate/code/"),
    ],
    "It is another project's page, in English only": ["admin/", "api/docs/"],
    "It is a short form or notice midway through a login at another site": [
        *("accounts/oidc/name/", "accounts/oidc/renew/", "accounts/oidc/.*/login/"),
    ],
}

# The boxes that are meant to scroll sideways.
MAY_SCROLL = [
    "input, textarea",
    "#sheet, #decoy",  # a spreadsheet's grid has spare columns
    "#rivals-list",  # a strip under the cards, with the leader first
]

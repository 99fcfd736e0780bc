"""Drives the table as a player does: by pointing at what is on the screen."""

import re

from playwright.sync_api import expect

from games.engine import SUITS

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
WINNING_MOVE = "Show a winning move (looks at hidden cards)"
RANKING = re.compile(r"rank|resign|recycle|\brated|commitment", re.IGNORECASE)
MOTION = {"reduced_motion": "no-preference"}


def phone(width=390, height=844):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


# Where a card belongs, wherever it has glided to so far.
RESTING_BOX = """element => {
  const board = element.parentElement.getBoundingClientRect();
  const {e, f} = new DOMMatrix(element.style.transform);
  return {x: board.x + e, y: board.y + f, width: element.offsetWidth, height: element.offsetHeight};
}"""
PILES = """() => {
  const piles = {};
  const cards = [...document.querySelectorAll(".card")];
  cards.sort((a, b) => a.style.zIndex - b.style.zIndex);
  for (const {dataset} of cards) (piles[dataset.pile] ??= []).push(dataset.card ?? null);
  return piles;
}"""
PROBE = "/healthz?intercepted"
STATUS_OF = "async path => (await fetch(path)).status"


class Table:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self._tolerated = []
        page.on("pageerror", lambda error: self._note_error(str(error)))
        page.on("console", lambda m: m.type == "error" and self._note_error(m.text))

    def _note_error(self, error):
        if not any(text in error for text in self._tolerated):
            self.errors.append(error)

    def visit(self, path="/"):
        self.page.goto(path)
        self.button("Close and play").click()
        self.wait_for_deal()
        return self

    def start(self, deck, *moves, **rules):
        """Opens the table on a game that was set up through the API, which is far quicker than
        `visit` and `deal`."""
        self.page.request.get("/")  # for the CSRF cookie
        self.post("/guest/")
        self.post("/preferences/", welcomed=True)
        self.send(self.post("/api/v1/games/", deck=deck, **rules).json(), *moves)
        self.page.goto("/")
        self.wait_for_deal()
        return self

    def send(self, game, *moves):
        """Plays through the API, as another tab would."""
        for seq, move in enumerate(moves, game["seq"] + 1):
            self.post(f"/api/v1/games/{game['id']}/moves/", seq=seq, move=move)

    def post(self, url, **body):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        headers = {"X-CSRFToken": cookies["klondike_csrf"]}
        return self.page.request.post(url, data=body, headers=headers, fail_on_status_code=True)

    def reload(self):
        self.page.reload()
        self.wait_for_deal()

    def wait_for_deal(self):
        expect(self.page.locator(".card")).to_have_count(52)
        self.page.wait_for_function(
            "() => document.querySelectorAll('[data-pile=stock]').length < 25"
        )

    def deal(self, deck, draw=1, scoring="standard", recycles="default"):
        self.more_options()
        self.page.get_by_label(f"Draw {draw}").check()
        self.page.locator("select[name=scoring]").select_option(scoring)
        self.page.locator("select[name=recycles]").select_option(str(recycles))
        self.page.get_by_label("Typed").check()
        self.page.get_by_label("52 cards").fill(deck)
        self.button("Deal").click()
        expect(self.page.locator("#new-dialog")).to_be_hidden()
        self.wait_for_deal()
        return self

    def more_options(self):
        """Opens New, with all of its fields showing."""
        self.page.click("#new")
        if not self.page.locator("#new-more[open]").count():
            self.page.click("#new-more summary")

    def share(self):
        """The link to the deal on the table. It needs the clipboard's permissions."""
        self.tool("share-deal").click()
        expect(self.page.locator("#toast")).to_contain_text("Link copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def give_up(self):
        self.tool("give-up").click()
        self.page.click("#offer .primary")
        expect(self.page.locator("#result")).to_be_visible()

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True)

    def tool(self, name):
        """A toolbar button by its id. The More menu is opened if the button is in it."""
        if self.page.locator(f"#tools-menu[hidden] #{name}").count():
            self.page.click("#more-tools")
        return self.page.locator(f"#{name}")

    def card(self, card):
        return self.page.locator(f"[data-card='{card}']")

    def box(self, card):
        return self.card(card).evaluate(RESTING_BOX)

    def slot(self, pile):
        return self.page.locator(f"[data-slot='{pile}']").bounding_box()

    def point(self, card):
        """A spot on the card's index, which shows even when it is covered."""
        box = self.box(card)
        return box["x"] + box["width"] / 2, box["y"] + 7

    def centre(self, pile):
        box = self.slot(pile)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, card, **options):
        self.page.mouse.click(*self.point(card), **options)

    def draw(self):
        self.page.mouse.click(*self.centre("stock"))

    def lift(self, card, to):
        self.page.mouse.move(*self.point(card))
        self.page.mouse.down()
        self.page.mouse.move(*to, steps=2)

    def drag(self, card, pile):
        self.lift(card, self.centre(pile))
        self.page.mouse.up()

    def play(self, move):
        """Plays one entry of a log, for a player who has turned the one-gesture recycle off."""
        card, _, to = str(move).partition(">")
        if card == "D":
            self.draw()
        elif card == "U":
            self.page.locator("#undo").click()
        elif to == "F":
            self.click(card)
        else:
            self.drag(card, to)

    def prefer(self, **choices):
        self.page.evaluate(
            """choices => {
              const key = "klondike.preferences";
              const kept = JSON.parse(localStorage[key] ?? "{}");
              localStorage[key] = JSON.stringify({...kept, ...choices});
              dispatchEvent(new StorageEvent("storage", {key}));
            }""",
            choices,
        )
        return self

    def set_hidden(self, hidden):
        """As if the player had gone to another tab, which a headless browser never does."""
        self.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", {value, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def settle(self):
        expect(self.page.locator("#board")).to_have_attribute("aria-busy", "false")

    def piles(self):
        return self.page.evaluate(PILES)

    def server_game(self):
        return self.page.request.get("/api/v1/games/").json()["results"][0]

    def assert_shows_the_servers_board(self):
        self.settle()
        piles, board = self.piles(), self.server_game()["board"]
        assert board == {
            "stock": len(piles.get("stock", [])),
            "waste_size": len(piles.get("waste", [])),
            "waste": piles.get("waste", [])[-3:],
            "foundations": {suit: len(piles.get(suit, [])) for suit in SUITS},
            "tableau": [
                {"down": cards.count(None), "up": [card for card in cards if card]}
                for cards in (piles.get(column, []) for column in "1234567")
            ],
        }

    def intercept(self, pattern, handler, times=None):
        """`page.route`, which alone may miss the next requests of a page that is already open:
        Chromium answers that it is intercepting before the page has been told."""
        self.page.route(pattern, handler, times=times)
        if self.page.url != "about:blank":
            self.page.route(f"**{PROBE}", lambda route: route.fulfill(status=204))
            assert any(self.page.evaluate(STATUS_OF, PROBE) == 204 for _ in range(100))

    def hold(self, pattern):
        """Keeps matching requests back, and gives the list in which they gather."""
        held = []
        self.intercept(pattern, lambda route: held.append(route))
        return held

    def forgive(self, text):
        """Lets pass the console errors that the test has provoked so far."""
        self.errors[:] = [error for error in self.errors if text not in error]

    def tolerate(self, text):
        """Like `forgive`, and for the rest of the test: for a page that retries by itself."""
        self.forgive(text)
        self._tolerated.append(text)


def tap(table, x, y, *seconds):
    """Taps that are stamped with these times, however slow the machine is."""
    touch = table.page.context.new_cdp_session(table.page)
    for at in seconds:
        down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}], "timestamp": at}
        up = {"type": "touchEnd", "touchPoints": [], "timestamp": at + 0.06}
        for event in (down, up):
            touch.send("Input.dispatchTouchEvent", event)


def double_tap(table, x, y):
    now = table.page.evaluate("Date.now() / 1000")
    tap(table, x, y, now, now + 0.12)

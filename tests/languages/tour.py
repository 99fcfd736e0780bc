"""A visit to the main pages and dialogs that finds nothing by its text, so any language will do."""

import re

from playwright.sync_api import expect

from tests.browser.puzzling import make, puzzle_on, solve, wrong_move
from tests.decks import BLUNDER, EASY, EASY_WIN, HOPELESS, TRAP
from tests.server import PASSWORD

# Today's deal, tomorrow's and the next few winnable ones are all won by EASY_WIN.
DEALS = f"""
import datetime
for ahead in (0, 1):
    day = datetime.datetime.now(datetime.UTC).date() + datetime.timedelta(ahead)
    easy = dict(deck={EASY!r}, difficulty="easy", line="")
    Daily.objects.update_or_create(day=day, draw=1, defaults=easy)
for pk in range(-9, 0):
    SpareDeal.objects.create(pk=pk, draw=1, scoring="standard", difficulty="easy", deck={EASY!r})
LadderDeal.objects.create(draw=1, rating=1000, difficulty="easy", deck={EASY!r})
Player.objects.create_user("5678")
Page.objects.create(kind="terms", text="1 + 1")
Provider.objects.create(provider="openid_connect", provider_id="none", name="42")
"""
ACCOUNT_NAME = "1234"
NICKNAME = "<1> & 2"


def tour(table, friend):
    """Returns the codes of the rooms that it played in."""
    lose_games(table)
    learn_from_a_mistake(table)
    take_a_lesson(table)
    win_in_the_sheet(table)
    play_offline(table)
    play_the_daily(table)
    play_the_ladder(table)
    sign_up(table)
    race(table, friend)
    room_code = friend.page.locator("#code").text_content()
    hold_a_tournament(table)
    boards = ("/leaderboards/", "/leaderboards/ladder/", "/embed/daily/", "/embed/scores/")
    find_puzzles(table)
    for path in ("/improve/", "/together/", "/me/", "/me/games/"):
        table.page.goto(path)
    for path in ("/trophies/", "/rules/", *boards, "/daily/?draw=3", "/nowhere/"):
        table.page.goto(path)
    for path in ("/language/", "/terms/", "/accounts/name/", "/accounts/oidc/", "/players/5678/"):
        table.page.goto(path)
    for path in ("signup/nothing/", "oidc/cancelled/", "signup/"):
        friend.page.goto(f"/accounts/{path}")
    hidden = table.post("/api/v1/games/").json()
    friend.page.goto(f"/deals/game-{hidden['id']}/")
    table.forgive("404")
    return room_code, watch_a_table(table, friend)


def wait_for(table, selector):
    expect(table.page.locator(selector).first).to_be_visible()


def deal(table, deck, draw=1, recycles="default"):
    page = table.page
    table.more_options()
    page.check(f"[name=draw][value='{draw}']")
    page.select_option("[name=recycles]", recycles)
    page.check("[name=deal][value=deck]")
    page.fill("[name=deck]", deck)
    page.click("#new-form .primary")
    expect(page.locator("#new-dialog")).to_be_hidden()
    table.wait_for_deal()


def resign(table):
    table.page.click("#resign")
    table.page.click("#offer .primary")


def lose_games(table):
    page = table.page
    page.goto("/")
    page.click("#help-dialog .primary")
    table.wait_for_deal()
    for key in "fudbu":  # two refusals, a draw, the board read aloud, and an undo
        page.keyboard.press(key)
        table.settle()
    page.click("#hint")
    wait_for(table, ".hinted")

    table.more_options()
    page.select_option("[name=scoring]", "vegas")
    page.check("[name=deal][value=number]")
    page.click("#new-form .primary")
    wait_for(table, "#new-error")
    page.keyboard.press("Escape")

    deal(table, HOPELESS, draw=3)
    table.click("2C")
    for _ in range(8):
        table.draw()
    wait_for(table, "#offer button")

    deal(table, TRAP, recycles="0")
    for _ in range(3):
        table.draw()
    page.click("#hint")
    page.click("#offer button >> nth=0")  # Show a winning move
    page.click("#offer button:nth-of-type(3)", trial=True)
    page.click("#offer button >> nth=1")  # Give up
    page.click("#result-review")
    page.click("#show-line")
    page.click("a[href^='/challenge/']")
    wait_for(table, "#accept")


def learn_from_a_mistake(table):
    page = table.page
    page.goto("/")
    table.wait_for_deal()
    deal(table, BLUNDER, draw=3)
    for _ in range(8):
        table.draw()
    table.click("JC")
    table.settle()
    table.send(game := table.server_game(), "R")
    page.goto(f"/replays/{game['id']}/#review")
    page.click("#show-better")
    page.click("#practise")
    wait_for(table, "[data-card=JC]")
    table.click("JC")
    wait_for(table, "#mark.wrong")
    analysis = page.request.get(f"/api/v1/games/{game['id']}/analysis/").json()
    table.prefer(oneGestureRecycle=False)
    for move in analysis["mistakes"][0]["plan"]:
        table.play(move)
        expect(page.locator("#mark")).to_have_class(re.compile("go_on|right"))
    wait_for(table, "#mark.right")
    page.click("#show-answer")
    page.click("#next")
    page.goto("/mistakes/?theme=wrong_king")


def take_a_lesson(table):
    page = table.page
    page.goto("/lessons/twins/#3")
    table.click("4D")
    expect(page.locator("#toast")).not_to_be_empty()
    page.click("#show-move")
    table.click("9S")
    expect(page.locator("#trophies a")).to_be_visible()
    page.goto("/lessons/")


def find_puzzles(table):
    page = table.page
    page.goto("/puzzles/")
    page.click("#next-puzzle")
    make(table, wrong_move(puzzle_on(table)))
    wait_for(table, "#outcome b")
    page.click("#solution")
    page.click("#help")
    page.goto("/puzzles/streak/")
    solve(table)
    page.click("#next")
    puzzle_on(table)
    page.click("#solution")
    wait_for(table, "#outcome b")
    for path in ("/puzzles/", "/puzzles/nosuch/", "/puzzles/offline/", "/leaderboards/puzzles/"):
        page.goto(path)


def win_in_the_sheet(table):
    page = table.page
    page.goto("/")
    table.wait_for_deal()
    deal(table, EASY)
    table.tool("settings").click()
    page.click("#switch-view")
    page.click("#sheet-guide .primary")
    for _ in range(2):
        page.click("#cover")
    for formula in ("?", "2C 1", "2C F", *EASY_WIN[:-1]):
        page.fill("#formula", formula)
        page.keyboard.press("Enter")
        table.settle()
    page.click("#offer button")
    expect(page.locator("#result-score")).to_have_text("745")
    page.click("#result .close")
    page.click("#to-table")


def play_offline(table):
    page = table.page
    page.goto("/offline/")
    table.wait_for_deal()
    page.click("#hint")
    table.draw()
    page.goto("/")
    page.click("#offer .primary")  # Go to it
    page.wait_for_url("**/offline/")
    table.wait_for_deal()
    page.click("#new")
    page.click("#new-form .primary")
    wait_for(table, "#headline")
    page.goto("/me/")
    page.click(".latest a >> nth=0")
    wait_for(table, "#play-deal")


def play_the_daily(table):
    page = table.page
    page.goto("/daily/")
    page.click("#start")
    table.wait_for_deal()
    page.goto("/daily/")
    page.click("a[href^='/games/']")
    table.wait_for_deal()
    for move in EASY_WIN[:-1]:
        table.play(move)
    page.click("#result .primary")
    expect(page.locator("#rank")).to_have_text("1")
    page.click("a[href^='/replays/']")
    wait_for(table, "#fairness")


def play_the_ladder(table):
    page = table.page
    page.goto("/ladder/")
    page.click("#start")
    table.wait_for_deal()
    resign(table)
    wait_for(table, "#next-deal:enabled")
    page.click("#back")
    wait_for(table, "#steps")


def sign_up(table):
    page = table.page
    page.goto("/accounts/login/")
    page.fill("[name=login]", ACCOUNT_NAME)
    page.fill("[name=password]", PASSWORD)
    page.click("main .primary")
    wait_for(table, ".error")
    page.goto("/accounts/signup/?next=/accounts/")
    for name, result in (("!", ".error"), (ACCOUNT_NAME, "a[href='/accounts/delete/']")):
        page.fill("[name=username]", name)
        page.fill("[name=password1]", PASSWORD)
        page.click("main .primary")
        wait_for(table, result)
    page.click("main .primary")
    page.click("#tokens summary")
    page.click("[name=revoke]")
    page.click("a[href='/accounts/delete/']")
    page.fill("[name=password]", "wrong")
    page.click(".danger")
    wait_for(table, ".error")


def race(table, friend):
    page = table.page
    page.goto("/race/")
    page.click("#create")
    wait_for(table, "#seats li")
    friend.page.goto(page.url)
    friend.page.fill("#nickname", NICKNAME)
    friend.page.click("#join")
    page.select_option("[name=best_of]", "3")
    page.click("#seats .link")
    wait_for(table, "#remove-dialog")
    page.click("#remove-dialog [data-close]")
    page.click("#start")
    for each in (table, friend):
        each.wait_for_deal()
    friend.page.click("#rivals .reactions button >> nth=0")
    table.play(EASY_WIN[0])
    resign(table)
    wait_for(table, "#watching")
    resign(friend)
    expect(page.locator("#results bdi")).to_have_text([ACCOUNT_NAME, NICKNAME])
    page.goto(f"{page.url}replay/")
    wait_for(table, ".lane")
    page.goto("/race/")
    wait_for(table, "#past-races")


def watch_a_table(table, friend):
    page = table.page
    code = table.post("/api/v1/races/", format="double").json()["code"]
    friend.post(f"/api/v1/races/{code}/join/", name=NICKNAME)
    table.post(f"/api/v1/races/{code}/start/")
    for each in (table, friend):
        each.page.goto(f"/race/{code}/")
    for each in (table, friend):
        each.wait_for_deal()
    resign(table)
    wait_for(table, "#watching .small-card")
    page.goto(f"/race/{code}/wall/")
    wait_for(table, ".small-card")
    resign(friend)
    wait_for(table, "#podium li")
    page.goto(f"/race/{code}/replay/")
    wait_for(table, ".small-card")
    page.click("#forward")
    page.press("#scrubber", "End")
    return code


def hold_a_tournament(table):
    page = table.page
    page.goto("/clubs/")
    page.fill("#new-club [name=name]", NICKNAME)
    page.click("#new-club .primary")
    page.click("#new-event")
    page.fill("#plan [name=name]", NICKNAME)
    page.fill("[name=rounds]", "1")
    page.fill(
        "[name=starts_at]",
        page.evaluate("new Date().toLocaleString('sv').replace(' ', 'T').slice(0, 16)"),
    )
    page.click("#save")
    page.click("#join")
    table.wait_for_deal()
    resign(table)
    wait_for(table, "#podium li")
    event = page.url
    for path in (f"{event}{tail}/" for tail in ("wall", "standings", "rounds/1")):
        page.goto(path)
    for path in ("/events/", "/friends/", "/notifications/"):
        page.goto(path)

"""A small site's past, with a row in every table that users fill."""

import time
from datetime import date
from unittest.mock import patch

import time_machine
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from knox.crypto import hash_token
from knox.models import AuthToken

from accounts import naming
from accounts.models import Application, Invitation, Player, Provider
from accounts.services import change_preferences, create_guest
from games.coach.services.analysis import work_through_queue
from games.common.solver_pool import coach_is_ready, pool
from games.engine import parse_deck
from games.models import Daily, Game, Source
from games.play.services.deals import Deal
from games.rankings.services.voiding import set_voided
from siteconfig.models import Page, Settings
from tests.client import PASSWORD, Api
from tests.decks import BLUNDER, BLUNDERED, EASY, EASY_WIN, OFFLINE_NUMBER, OFFLINE_WIN, OPENING
from tests.events.organising import (
    entrant,
    new_club,
    new_event,
    ok,
    run_chores,
    start,
    stop_after,
    wait,
)
from tests.races.racing import matched, matchmakers_on_demand
from tests.releases.exchanges import token_of


def make_history():
    """Gives the API paths whose answers follow from it alone."""
    call_command("migrate", verbosity=0)
    assert pool.wait_until_ready(300)
    while not coach_is_ready():
        time.sleep(0.1)
    settings.ALLOWED_HOSTS.append("testserver")
    ann, bob, guest = _account("ann"), _account("bob"), Api(create_guest())
    change_preferences(ann.player, {"felt": "blue"})
    easy = Deal(Source.WINNABLE, parse_deck(EASY), None, "easy")
    with (
        time_machine.travel("2026-06-10 12:00Z", tick=False) as clock,
        matchmakers_on_demand(),
        patch("games.races.services.clock.winnable_deal", return_value=easy),
        patch("games.events.services.dealing.winnable_deal", return_value=easy),
    ):
        Daily.objects.create(
            day=date(2026, 6, 10), draw=1, difficulty="easy", deck=EASY, seed="5eed" * 16,
            salt="5a17" * 8, line=" ".join(EASY_WIN[:-1]),
        )  # fmt: skip
        daily, voided = ann.win_daily(), bob.win_daily()
        set_voided(Game.objects.get(public_id=voided["id"]), ann.player, "Too fast", voided=True)
        guest.play(guest.start_daily(), "D", "R")
        solo = ann.play(ann.ranked_game(draw=3), *EASY_WIN)
        vegas = ann.play(ann.new_game(deck=OPENING, scoring="vegas"), "AH>F", "D", "U", "R")
        bob.play(bob.new_game(number=7), "D")
        race, won, lost = matched(clock, ann, bob)
        ann.play(won, *EASY_WIN)
        bob.play(lost, "AC>F", "R")
        zoe = _account("zoe")
        paths = [*_play_alone(zoe), *_play_together(clock, ann, bob, zoe)]
    _run_the_site(ann.player)
    Session.objects.all().delete()
    return [
        *paths,
        *(f"games/{game['id']}/replay/" for game in (daily, solo, vegas, won)),
        f"games/{solo['id']}/review/",
        f"races/{race}/",
        "games/",
        "daily/2026-06-10/",
        "players/ann/",
        "leaderboards/daily/2026-06-10/",
        "leaderboards/scores/?draw=3&period=all",
        "leaderboards/streaks/",
        "leaderboards/ratings/",
    ]


def _play_alone(zoe):
    naming.rename(zoe.player, "Zoë さくら")
    ladder = zoe.play(zoe.start_ladder(), *EASY_WIN)
    log = [[move, 1000 * index] for index, move in enumerate(OFFLINE_WIN)]
    offline = ok(zoe.post("offline-games/", {"id": "0" * 16, "number": OFFLINE_NUMBER, "log": log}))
    foreign = zoe.play(zoe.new_game(number="7", numbering="pysol"), "D", "R")
    blunder = zoe.play(zoe.new_game(deck=BLUNDER, draw=3), *BLUNDERED, "R")
    analysis = f"games/{blunder['id']}/analysis/"
    assert zoe.get(analysis).status_code == 202
    work_through_queue()
    assert zoe.get(analysis).status_code == 200
    replays = [f"games/{game['id']}/replay/" for game in (ladder, offline, foreign)]
    return [*replays, analysis, "players/zoe/", "leaderboards/ladder/"]


def _play_together(clock, ann, bob, zoe):
    ok(ann.put("following/zoe/"))
    ok(bob.put("blocked/zoe/"))
    ok(bob.post("players/zoe/report/", {"note": "Hard to type"}))
    slug = new_club(ann, bob, zoe)["slug"]
    code = new_event(ann, ann, bob, zoe, club=slug, rounds=1)
    run_chores()
    games = [start(player, code) for player in (ann, bob, zoe)]
    for player, game, moves in zip((ann, bob, zoe), games, (9, 5, 2), strict=True):
        stop_after(player, game, moves)
    ok(ann.put(f"events/{code}/rounds/1/voids/{entrant(ann, code, 'bob')}/", {"reason": "Late"}))
    wait(clock, 3600)
    pages = ("", "standings/", "rounds/1/")
    event = [f"events/{code}/{page}" for page in pages]
    return ["following/", f"clubs/{slug}/", f"clubs/{slug}/members/", *event]


def _run_the_site(player):
    Settings(name="Card Room", sign_up="invitation", reserved_names="The Boss").save()
    Page.objects.create(kind="terms", text="Be kind.")
    Invitation.objects.create(note="For Di")
    Application.objects.create(name="Di", email="di@example.org", password="!")
    issuer = {"server_url": "http://127.0.0.1:9"}
    Provider.objects.create(
        provider="openid_connect", provider_id="acme", name="Acme", settings=issuer
    )
    player.socialaccount_set.create(provider="acme", uid="1")


def _account(name):
    player = Player.objects.create_user(name, password=PASSWORD)
    AuthToken.objects.create(player)
    player.auth_token_set.update(digest=hash_token(token_of(name)), token_key=token_of(name)[:8])
    return Api(player)

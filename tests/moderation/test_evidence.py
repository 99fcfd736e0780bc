"""What reaches the review queue by itself, and how a moderator sees it."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission

from games.common.solver_pool import pool
from games.engine import CardMove, Rules, format_deck, numbered
from games.ladder.rules import decision_quality
from games.ladder.rules.grading import with_suits
from games.ladder.services import evidence
from games.models import Daily, Flag, Inspection
from games.play.services import inspections
from games.solver.coach.judging.decisions import Decision
from tests.client import Api
from tests.decks import EASY_WIN
from tests.factories import stock_ladder
from tests.races.racing import beat, matched

pytestmark = pytest.mark.usefixtures("clock")

# A solver's line for this deal in draw 1, and the seeds of two blind players who win it.
DECK, SEEDS = numbered(800_002), (10, 11)
LINE = """
    AD>F 2D>F D D D D 5S>2 D D QS>7 D D 7S>3 4H>2 D D D AS>F 9C>6 2S>F 3D>F D KC>1 6D>3 D KD>2 D D
    D QD>1 JH>7 D D D D D D 3S>F D D D D D D TC>7 D D D 9H>7 JS>1 8C>7 5D>4 D D 7C>5 8H>6 7H>7
    KH>5 QC>2 TH>1 6H>6 6C>5 JD>2 4S>F 2C>4 TD>7 4D>F 3C>3 AH>F 4C>5 TS>2 KS>6 D QH>6 JC>6 AC>F
    2C>F 2H>F 3C>F 3H>F 4C>F 4H>F 5S>F 5D>F 6D>F 7D>F D D 6S>F 7S>F 8D>F 9D>F 8S>F 5H>F 6H>F D 9S>F
    D 5C>F 6C>F 7C>F 7H>F 8C>F 8H>F 9C>F 9H>F TC>F TS>F TD>F TH>F JC>F JS>F JD>F JH>F QC>F QS>F
    QD>F QH>F KC>F KS>F KD>F KH>F
"""


@pytest.fixture
def daily(clock):
    Daily.objects.filter(day="2026-06-10").update(deck=format_deck(DECK), line=LINE)


def attempt(player, clock, moves):
    game = player.start_daily()
    clock.shift(timedelta(minutes=5))
    return player.play(game, *moves)


def flagged():
    inspections.work_through_queue()
    return list(Flag.objects.order_by("pk").values_list("game__player__username", "cause"))


@pytest.mark.usefixtures("daily")
def test_a_daily_played_from_the_solvers_line_is_flagged_and_fair_wins_are_not(
    account, clock, solver
):
    for seed in SEEDS:
        moves = pool.run("blind_game", DECK, Rules(), seed)
        assert attempt(account(f"fair{seed}"), clock, moves)["status"] == "won"
    game = attempt(account("scout"), clock, LINE.split())
    assert flagged() == [("scout", "scouting")]
    # Only a moderator decides.
    assert Api().board() == [(1, "fair11"), (2, "scout"), (3, "fair10")]

    clue = "Move 8: D, when 4H&gt;2 would turn a card over"
    root = account("root", is_staff=True, is_superuser=True).client
    moderator = account("moderator", is_staff=True)
    moderator.player.user_permissions.add(Permission.objects.get(codename="view_flag"))
    replay, queue = f"/replays/{game['id']}/", "/admin/games/flag/"
    assert clue in root.get(replay).text
    assert "Scouting: " in moderator.client.get(queue).text
    assert "4H&gt;" not in moderator.client.get(queue).text
    clock.shift(timedelta(days=1))
    assert f'{replay}#move-7">{clue}' in moderator.client.get(queue).text
    assert clue in moderator.client.get(replay).text
    assert "Scouting" not in account("other").client.get(replay).text


def test_a_copy_of_a_guests_log_is_flagged_despite_an_undo_and_a_draw(api, account, clock):
    original = attempt(api, clock, EASY_WIN)
    attempt(account("copier"), clock, ["AC>F", "U", "D", *EASY_WIN])
    attempt(account("own-way"), clock, [*EASY_WIN[:5], "6C>F", "D", "7C>F", "R"])
    assert flagged() == [("copier", "copy")]
    assert Flag.objects.get().clues[0].game == original["id"]
    assert flagged() == [("copier", "copy")]


@pytest.mark.slow
def test_a_rating_fed_by_early_resignations_has_one_open_flag(account, clock, easy_deals):
    ann, stooges = account("ann"), [account("one"), account("two")]
    for stooge in stooges:
        beat(clock, ann, stooge)
    honest = account("honest")
    _, won, lost = matched(clock, ann, honest)
    clock.shift(timedelta(minutes=2))
    ann.play(won, *EASY_WIN)
    honest.play(lost, *EASY_WIN[:9], "R")
    assert flagged() == []
    for stooge in stooges:
        beat(clock, ann, stooge)
        assert flagged() == [("ann", "fed")]
    assert len(Flag.objects.get().clues) == 4
    Flag.objects.update(is_open=False)
    beat(clock, ann, account("three"))
    assert flagged() == [("ann", "fed")]
    assert not Flag.objects.get().is_open


def coach_in_other_suits(deck):
    """The swap of suits is its own inverse, so it also maps the moves back."""
    return [
        CardMove(*with_suits((move.card,), "DCSH"), move.column)
        if isinstance(move, CardMove)
        else move
        for move in pool.run("coach_game", with_suits(deck, "DCSH"), Rules())
    ]


@pytest.mark.slow
def test_a_ladder_run_as_good_as_the_coachs_is_flagged(account, clock, solver, monkeypatch):
    monkeypatch.setattr(decision_quality, "_FEWEST_DECISIONS", 60)
    cheat, fair = account("cheat"), account("fair")
    for number in range(800_001, 800_006):
        deck = numbered(number)
        blind = pool.run("blind_game", deck, Rules(), 0)
        for player, moves in ((cheat, coach_in_other_suits(deck)), (fair, blind)):
            stock_ladder(player.ladder()["rating"], deck=format_deck(deck))
            game = player.post("ladder/games/").json()
            clock.shift(timedelta(minutes=5))
            game = player.play(game, *moves)
            if game["status"] == "playing":
                player.play(game, "R")
    assert flagged() == [("cheat", "coached")]
    flag = Flag.objects.get()
    assert len(flag.clues) == 5
    assert "In 5 ladder games" in flag.note
    flag.full_clean()


def test_the_counts_of_an_older_release_are_not_evidence(account, monkeypatch):
    ann = account("ann")
    monkeypatch.setattr(evidence, "coach_is_ready", lambda: True)
    monkeypatch.setattr(evidence, "judged", lambda *_: Decision(0.5, 0.5))
    ann.play(ann.start_ladder(), "D", "R")
    Inspection.objects.update(due_at=None, choices=500, matches=500)
    ann.play(ann.start_ladder(), "D", "R")
    assert flagged() == []
    assert list(Inspection.objects.order_by("pk").values_list("decisions", flat=True)) == [0, 2]


def test_the_queue_drops_its_oldest_past_its_limit(api, new_api, clock, monkeypatch):
    monkeypatch.setattr(inspections, "MOST_WAITING", 1)
    games = [attempt(player, clock, EASY_WIN) for player in (api, new_api())]
    inspections.work_through_queue()
    checked = Inspection.objects.exclude(fingerprint="")
    assert list(checked.values_list("game__public_id", flat=True)) == [games[1]["id"]]
    assert not Inspection.objects.filter(due_at__isnull=False).exists()


def test_a_player_reports_a_row_of_todays_board(api, account, clock):
    game, bob = attempt(account("ann"), clock, ["AC>F", "R"]), account("bob").client
    form = f"/report/{game['id']}/"
    for page in ("/leaderboards/", "/daily/"):
        assert f'href="{form}"' in bob.get(page).text
    login = Api(api.player).client.get(form, follow=True)
    assert login.redirect_chain == [(f"/accounts/login/?next={form}", 302)]
    assert "You need an account to report a game." in login.text
    assert "AC" not in bob.get(form).text.split()
    assert "at most 500" in bob.post(form, {"note": "x" * 501}).text
    note = "<b>Too good</b>\r\n" * 31
    for _ in range(2):
        assert "Thank you" in bob.post(form, {"note": note}, follow=True).text
    flag = Flag.objects.get()
    assert (flag.reporter.username, flag.note.splitlines()) == ("bob", ["<b>Too good</b>"] * 31)
    secret = api.start_daily()
    assert bob.get(f"/report/{secret['id']}/").status_code == 404

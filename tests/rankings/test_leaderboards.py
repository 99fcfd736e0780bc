from datetime import timedelta

import pytest

from accounts.services import issue_token
from games.models import Standing
from games.rankings.queries import leaderboards
from games.rankings.services import standings
from tests.client import Api, refusal
from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.usefixtures("clock")


def by_token(client):
    return Api(client.player, issue_token(client.player))


def attempt(client, clock, seconds, *moves):
    game = client.start_daily()
    clock.shift(timedelta(seconds=seconds))
    return client.play(game, *moves)


def test_the_daily_ranks_by_cards_then_score_then_time_and_ties_share(account, clock):
    attempt(account("slow"), clock, 90, *EASY_WIN)
    attempt(account("peeked"), clock, 10, "D", "U", *EASY_WIN)
    attempt(account("tied1"), clock, 30, *EASY_WIN)
    attempt(account("tied2"), clock, 30, *EASY_WIN)
    attempt(account("negative"), clock, 5, "AC>F", "D", "U", "R")
    attempt(account("idle"), clock, 1, "R")
    attempt(account("unfinished"), clock, 1, "AC>F")
    assert Api().board("daily/today", "score") == [
        (1, "tied1", 745),
        (1, "tied2", 745),
        (3, "slow", 745),
        (4, "peeked", 730),
        (5, "negative", -5),
        (6, "idle", 0),
    ]
    assert Api().board(draw=3) == []


@pytest.mark.slow
def test_pages_keep_ranks_and_always_carry_my_row(account, clock, django_assert_max_num_queries):
    for index, seconds in enumerate([1] * 49 + [2, 2, 3]):
        last = account(f"p{index}")
        attempt(last, clock, seconds, "R")
    with django_assert_max_num_queries(5):
        first = last.get("leaderboards/daily/today/", via_api="false").json()
    second = last.client.get(first["next"]).json()
    assert len(first["results"]) == leaderboards.PAGE_SIZE
    assert [row["rank"] for row in first["results"][-2:] + second["results"]] == [1, 50, 50, 52]
    assert (first["me"], second["next"]) == (second["results"][-1], None)
    assert Api().get("leaderboards/daily/today/").json()["me"] is None
    with django_assert_max_num_queries(10):
        assert 'class="mine"' in last.client.get("/leaderboards/").text


def test_programs_are_labelled_and_can_be_left_off(account, clock):
    attempt(by_token(account("program")), clock, 1, *EASY_WIN)
    attempt(account("person"), clock, 60, *EASY_WIN)
    assert Api().board("daily/today", "via_api") == [(1, "program", True), (2, "person", False)]
    for name in ("daily/today", "streaks"):
        assert Api().board(name, via_api="false") == [(1, "person")]
    assert "/players/program/" not in Api().client.get("/leaderboards/").text
    assert "/players/program/" in Api().client.get("/leaderboards/?via_api=true").text


def test_the_scores_board_holds_each_accounts_best_ranked_win_of_the_period(account, clock):
    ann = account("ann")
    clock.move_to("2026-05-31 23:59Z", tick=False)
    ann.play(ann.ranked_game(), *EASY_WIN)
    clock.move_to("2026-06-07 23:59Z", tick=False)
    ann.play(ann.ranked_game(), *EASY_WIN[:-1], *"DDD", "2H>F", "3H>F", "A")
    clock.move_to("2026-06-08 00:00Z", tick=False)
    ann.play(ann.ranked_game(), "D", "U", *EASY_WIN)
    ann.play(ann.new_game(deck=EASY), *EASY_WIN)
    ann.play(ann.ranked_game(), *EASY_WIN[:-1], "R")
    assert ann.board("scores", "score", period="all") == [(1, "ann", 745)]
    assert ann.board("scores", "score", period="month") == [(1, "ann", 740)]
    assert ann.board("scores", period="week") == ann.board("scores", draw=3) == []


def test_a_programs_better_win_does_not_hide_its_owners(account):
    ann = account("ann")
    ann.play(ann.ranked_game(), *EASY_WIN[:-1], *"DDD", "2H>F", "3H>F", "A")
    by_token(ann).play(ann.ranked_game(), *EASY_WIN)
    assert ann.board("scores", "score", "via_api") == [(1, "ann", 745, True)]
    assert ann.board("scores", "score", via_api="false") == [(1, "ann", 740)]


def test_streaks_count_wins_on_their_own_day_in_any_attempt_and_lapse(account, clock):
    ann, bob = account("ann"), account("bob")
    ann.win_daily()
    clock.shift(timedelta(days=1))
    ann.play(ann.start_daily(draw=3), "R")
    ann.win_daily(draw=3)
    bob.win_daily("2026-06-10")
    bob.win_daily()
    clock.move_to("2026-06-12 23:59:59Z", tick=False)
    assert ann.board("streaks", "streak", "best_streak") == [(1, "ann", 2, 2), (2, "bob", 1, 1)]
    bob.win_daily()
    clock.shift(timedelta(seconds=1))
    assert ann.board("streaks", "streak", "best_streak") == [(1, "bob", 2, 2), (2, "ann", 0, 2)]

    def rows():
        return set(Standing.objects.values_list("board", "player", "game", "merit", "lapses_at"))

    as_played = rows()
    standings.rebuild(ann.player)
    standings.rebuild(bob.player)
    assert rows() == as_played


def test_a_guest_is_on_no_board(api):
    api.win_daily()
    api.play(api.ranked_game(), *EASY_WIN)
    assert not Standing.objects.exists()


def test_statistics_equal_a_recount_of_fresh_games(account):
    ann = account("Ann")
    ann.play(ann.ranked_game(), *EASY_WIN)
    ann.play(ann.ranked_game(), "D", "R")
    ann.play(ann.ranked_game(), "R")
    ann.play(ann.ranked_game(), "D")
    ann.play(ann.new_game(deck=EASY), *EASY_WIN)
    ann.play(ann.ranked_game(scoring="vegas"), "AC>F", "R")
    ann.play(ann.ranked_game(scoring="vegas"), *EASY_WIN)
    ann.play(ann.start_daily(), "R")
    ann.win_daily()
    found = Api().get("players/aNN/").json()
    assert (found["name"], found["played"], found["won"]) == ("Ann", 5, 2)
    assert (found["vegas_balance"], found["streak"]) == (208 - 47, 1)
    assert [(r["played"], r["won"], r["best_score"]) for r in found["records"]] == [
        (3, 1, 745),
        (2, 1, 208),
    ]


@pytest.mark.parametrize(
    "query", [{"draw": 2}, {"page": 0}, {"period": "year"}, {"via_api": "maybe"}]
)
def test_a_bad_query_is_explained(query):
    assert refusal(Api().get("leaderboards/scores/", **query)) == (400, "malformed")
    assert Api().client.get("/leaderboards/scores/", query).status_code == 400

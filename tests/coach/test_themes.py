"""A player's commonest themes, and practice by theme."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.coach.queries import themes
from games.coach.queries.progress import results_by_difficulty, trend_of
from games.coach.queries.themes import habits_of
from games.coach.services.analysis import queue_latest_games, work_through_queue
from games.models import Analysis, Game, Mistake
from games.models.analysis import MOST_TRIES
from games.play.queries import states
from tests.client import Api, refusal
from tests.factories import play, ranked_game, store_analysis

KING, TWIN = "wrong_king", "wrong_twin"


def lost(api, draw=1):
    return play(ranked_game(api.player, draw), "D" * 10 + "R")


def visitor(api):
    api.client.force_login(api.player)
    return api.client


def test_themes_are_counted_by_game_with_the_commonest_first(api):
    for named in [KING, KING, "other"], [TWIN, "other"], [TWIN, "other"], []:
        store_analysis(lost(api), *named)
    Mistake.objects.filter(theme=KING, seq=1).update(is_solved=True)
    habits = habits_of(api.player)
    rows = [(row.theme, row.games, row.solved, row.mistakes) for row in habits.themes]
    assert rows == [(TWIN, 2, 0, 2), (KING, 1, 1, 2), ("other", 3, 0, 3)]
    assert (habits.games, habits.half) == (4, 0)
    page = visitor(api).get("/improve/").text
    assert "2 of 4 games" in page
    assert "Right in practice: 1 of 2" in page
    assert "Getting" not in page
    assert f"/puzzles/next/?theme={TWIN}" in page


@pytest.mark.parametrize(
    ("had_it", "words"),
    [
        ("1111100000", "Getting rarer."),
        ("0000011110", "Getting more common."),
        ("1110010000", "No clear change."),
    ],
)
def test_a_change_is_named_only_if_it_is_clear(api, monkeypatch, had_it, words):
    monkeypatch.setattr(themes, "FEWEST_TO_COMPARE", 10)
    for each in had_it:
        store_analysis(lost(api), *[KING] * int(each))
    page = visitor(api).get("/improve/").text
    assert words in page
    later, earlier = had_it[5:].count("1"), had_it[:5].count("1")
    assert f"In {later} of the latest 5 games, and {earlier} of the 5 before." in page


def test_a_change_of_draw_is_no_change_of_habit(api, monkeypatch):
    monkeypatch.setattr(themes, "FEWEST_TO_COMPARE", 8)
    for _ in range(4):
        store_analysis(lost(api, draw=3), "stock_order")
    for _ in range(4):
        store_analysis(lost(api))
    [row] = habits_of(api.player).themes
    assert (row.earlier, row.later, row.change) == (4, 0, 0)


def test_a_reviewed_game_counts_only_once_the_older_ones_do(api):
    first, skipped, reviewed, _ = (lost(api) for _ in range(4))
    store_analysis(first, TWIN)
    store_analysis(reviewed, KING)
    assert [row.theme for row in habits_of(api.player).themes] == [TWIN]
    visitor(api).get("/improve/")
    Analysis.objects.filter(game=skipped, accuracy=None).update(tries=MOST_TRIES)  # it failed
    assert habits_of(api.player).games == 2


def test_a_damaged_game_is_given_up_on_and_holds_no_later_one_back(api, solver):
    damaged, later = lost(api), lost(api)
    Game.objects.filter(pk=damaged.pk).update(rules_version=99)
    states._remembered.pop(damaged.pk, None)
    store_analysis(later, KING)
    assert queue_latest_games(api.player) == 1
    work_through_queue()
    assert (queue_latest_games(api.player), habits_of(api.player).games) == (0, 1)
    assert refusal(api.get(f"games/{damaged.public_id}/analysis/")) == (410, "damaged")


def test_second_tries_secret_games_and_old_games_are_not_counted(api, monkeypatch):
    monkeypatch.setattr(themes, "LATEST_GAMES", 3)
    secret = {"secret_until": timezone.now() + timedelta(days=1)}
    for fields in {}, {}, {"source": "practice"}, {"copied_seq": 1, "moves": 20}, secret:
        Game.objects.filter(pk=store_analysis(lost(api), KING).pk).update(**fields)
    assert habits_of(api.player).games == 1


def test_others_see_themes_but_not_what_was_practised(account):
    store_analysis(lost(ada := account("ada")), KING)
    own, public = (api.client.get("/players/ada/").text for api in (ada, Api()))
    assert "Wrong King" in public
    for private in "Right in practice", f"/mistakes/?theme={KING}":
        assert (private in own, private in public) == (True, False)


def test_a_round_of_practice_keeps_to_its_theme(api):
    older, newer = store_analysis(lost(api), TWIN, KING), store_analysis(lost(api), KING, TWIN)
    client, query = visitor(api), f"?theme={KING}"
    first = client.get(f"/mistakes/{query}").url
    assert first == f"/mistakes/{newer.public_id}/1/{query}"
    second = client.get(first).context["next"]
    assert second == f"/mistakes/{older.public_id}/2/{query}"
    end = client.get(second).context["next"]
    assert "2 positions are left" in client.get(end).text

    Mistake.objects.filter(theme=KING).update(is_solved=True)
    assert "Practise my other mistakes" in client.get(f"/mistakes/{query}").text
    assert client.get(f"/mistakes/{query}&again=1").url.startswith(first)
    assert "left to get right" not in client.get(f"{first}&again=1").text
    assert client.get("/mistakes/?theme=nothing").status_code == 400


def test_a_stale_analysis_shows_nowhere(api):
    game, client = store_analysis(lost(api), KING, version=1), visitor(api)
    assert habits_of(api.player) is None
    assert trend_of(api.player)[0].accuracy is results_by_difficulty(api.player)[0].accuracy is None
    for seq in 1, 2:
        review = client.get(f"/mistakes/{game.public_id}/{seq}/").url
        assert review == f"/replays/{game.public_id}/#review"
    assert "The coach is looking at 1 of your games" in client.get("/mistakes/").text

"""An analysis of an earlier version is worked out again when it is wanted."""

from datetime import timedelta

import pytest

from games.coach.export import sections
from games.coach.services import analysis as analyses
from games.coach.services.analysis import queue_latest_games, work_through_queue
from games.common.errors import DamagedGameError
from games.models import Analysis, Game, Mistake
from games.models.analysis import ANALYSIS_VERSION, MOST_TRIES
from tests.decks import BLUNDER, BLUNDERED

pytestmark = pytest.mark.usefixtures("solver")


def stale(api, solved=(), unsolved=(), moves=BLUNDERED):
    game = api.play(api.new_game(deck=BLUNDER, draw=3), *moves, "R")
    stored = Game.objects.get(public_id=game["id"])
    analysis = Analysis.objects.create(game=stored, version=1, accuracy=5, ending="luck", tries=3)
    old = {"move": "D", "plan": "4C>3", "reason": ["Old.", {}], "chance": 1, "loss": 0.3}
    for seq in (*solved, *unsolved):
        analysis.mistakes.create(seq=seq, version=1, is_solved=seq in solved, **old)
    return f"games/{game['id']}"


def mistakes():
    """Each one's seq, whether it is current, and whether it is solved."""
    rows = Mistake.objects.values_list("seq", "version", "is_solved")
    return [(seq, version == ANALYSIS_VERSION, is_solved) for seq, version, is_solved in rows]


@pytest.mark.parametrize(
    ("solved", "expected"),
    [
        (9, [(9, True, True), (10, True, False)]),
        (8, [(8, False, True), (9, True, True), (10, True, False)]),
        (3, [(3, False, True), (9, True, False), (10, True, False)]),
    ],
)
def test_a_solved_mistake_stays_solved_wherever_the_blame_now_falls(api, solved, expected):
    game = stale(api, solved=[solved], unsolved=[5])
    assert api.get(f"{game}/analysis/").status_code == 202
    work_through_queue()
    assert mistakes() == expected
    assert [each["seq"] for each in api.get(f"{game}/analysis/").json()["mistakes"]] == [9, 10]


def test_copied_moves_are_no_longer_mistakes_but_stay_solved(api):
    game = stale(api, solved=[9], unsolved=[5])
    Game.objects.update(copied_seq=9)
    api.get(f"{game}/analysis/")
    work_through_queue()
    assert mistakes() == [(9, False, True), (10, True, False)]


def test_a_mistake_of_a_stale_analysis_can_still_be_answered(api):
    game = stale(api, unsolved=[9])
    assert api.post(f"{game}/mistakes/9/", {"moves": ["JC>7"]}).json() == {"mark": "wrong"}
    assert api.post(f"{game}/mistakes/9/", {"moves": ["4C>3"]}).json() == {"mark": "right"}
    assert mistakes() == [(9, False, True)]


def test_stale_analyses_are_queued_for_their_player_while_there_is_room(api, new_api, monkeypatch):
    for player in (api, api, new_api()):
        stale(player, moves="D")
    monkeypatch.setattr(analyses, "MOST_IN_THE_BACKLOG", 1)
    for waiting in (2, 1, 0):
        assert queue_latest_games(api.player) == waiting
        work_through_queue()
    versions = Analysis.objects.order_by("pk").values_list("version", flat=True)
    assert list(versions) == [ANALYSIS_VERSION, ANALYSIS_VERSION, 1]


def test_reloading_queues_no_more_of_a_players_stale_analyses(api, monkeypatch):
    for _ in range(3):
        stale(api, moves="D")
    monkeypatch.setattr(analyses, "LATEST_GAMES", 2)
    assert [queue_latest_games(api.player) for _ in range(2)] == [2, 2]
    assert Analysis.objects.filter(accuracy=None).count() == 2
    work_through_queue()
    assert queue_latest_games(api.player) == 1


@pytest.mark.parametrize("fault", [RuntimeError(), DamagedGameError()])
def test_what_was_solved_outlives_an_analysis_that_fails(api, monkeypatch, clock, fault):
    def fail(_):
        raise fault

    game = stale(api, solved=[9])
    monkeypatch.setattr(analyses, "_findings", fail)
    api.get(f"{game}/analysis/")
    for _ in range(MOST_TRIES):
        work_through_queue()
        clock.shift(timedelta(minutes=2))
    assert api.get(f"{game}/analysis/").status_code == 503
    clock.shift(timedelta(days=1))
    assert api.get(f"{game}/analysis/").status_code == 202

    download = sections(api.player)["analyses"]
    assert [download.view(row)["solved"] for row in download.rows] == [[9]]

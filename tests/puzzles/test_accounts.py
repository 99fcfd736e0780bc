"""What becomes of a player's puzzles and lessons, as their account changes."""

from datetime import timedelta

import pytest

from accounts.models import Player
from accounts.services import create_guest, delete_player
from games.models import LessonDone, Puzzler, PuzzleResult
from games.play.services.clearing import clear_idle_guests
from tests.accounts.test_download import columns, record
from tests.accounts.test_guest_merge import log_in
from tests.client import Api
from tests.puzzles.solving import WRONG, attempt, deal, results

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("few_puzzles")]


@pytest.fixture
def ann(account):
    return account("ann")


@pytest.fixture
def guest():
    return Api(create_guest())


def do_everything(api):
    attempt(api, deal(api))
    attempt(api, deal(api, "streak"))
    attempt(api, "p15", WRONG)
    LessonDone.objects.create(player=api.player, slug="rules")
    return deal(api), deal(api, "streak"), results(api)


def test_a_guest_keeps_everything_on_logging_in(ann, guest):
    before = do_everything(guest)
    log_in(guest)
    assert (deal(ann), deal(ann, "streak"), results(ann)) == before
    assert LessonDone.objects.get().player == ann.player


def test_where_both_have_played_the_accounts_results_stand(ann, guest):
    *waiting, summary = do_everything(ann)
    attempt(guest, "p15")
    for puzzle in waiting:
        attempt(guest, puzzle["id"])
    for _ in range(2):
        attempt(guest, deal(guest, "streak"))
    LessonDone.objects.create(player=guest.player, slug="rules")
    log_in(guest)
    after = results(ann)
    assert [after[key] for key in ("rating", "daily", "streak", "best_streak")] == [
        summary["rating"],
        summary["daily"],
        1,
        2,
    ]
    assert deal(ann) == waiting[0]
    assert attempt(ann, waiting[0], WRONG)["change"] < 0


@pytest.mark.parametrize(
    ("own", "theirs", "stays"), [(1, 2, "guest"), (2, 2, "account"), (15, 99, "account")]
)
def test_the_guests_rating_replaces_only_a_thinner_provisional_one(ann, guest, own, theirs, stays):
    ratings = {
        "account": attempt(ann, deal(ann, theme="split_run"))["rating"],
        "guest": attempt(guest, deal(guest, theme="take_back"), WRONG)["rating"],
    }
    Puzzler.objects.filter(player=ann.player).update(attempts=own, is_unlisted=True)
    Puzzler.objects.filter(player=guest.player).update(attempts=theirs)
    log_in(guest)
    after = results(ann)
    assert (after["history"], after["attempted"]) == ([after["rating"]], 2)
    assert after["rating"] == ratings[stays]
    assert Puzzler.objects.get().is_unlisted


def test_a_guest_with_only_puzzles_or_lessons_is_kept_as_one_who_has_moved(clock, new_api):
    looked, solved, learnt, visits = (new_api() for _ in range(4))
    attempt(solved, "p0")
    attempt(visits, "p0")
    LessonDone.objects.create(player=learnt.player, slug="rules")

    def left_after(days):
        clock.shift(timedelta(days))
        clear_idle_guests()
        return set(Player.objects.all())

    assert len(left_after(10)) == 4
    deal(looked)
    Player.objects.filter(pk=visits.player.pk).update(last_login="2026-06-20 12:00Z")
    assert len(left_after(29)) == 4
    assert left_after(1) == left_after(359) == {solved.player, learnt.player, visits.player}
    assert left_after(1) == {visits.player}
    assert left_after(10) == set()


def test_the_download_holds_them_and_deletion_leaves_none(ann):
    dealt, _, summary = do_everything(ann)
    own = record(ann)
    assert columns(own["puzzle_rating"], "rating") == [(summary["rating"],)]
    assert columns(own["puzzles"], "first_solved") == [(True,), (True,), (False,)]
    assert columns(own["open_puzzles"], "puzzle") == [(dealt["id"],)]
    assert columns(own["puzzle_streaks"], "length") == [(1,)]
    assert columns(own["daily_puzzles"], "date", "puzzle") == [("2026-06-10", "p15")]
    assert columns(own["lessons"], "slug") == [("rules",)]
    delete_player(ann.player)
    assert not PuzzleResult.objects.exists()

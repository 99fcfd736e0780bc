"""Who is told when a ruling is made or taken back."""

import pytest

from accounts.models import Player
from games.clubs.services.webhooks import body_of
from games.models import ChatMessage, Club
from games.moderation.services.rulings import set_banned
from games.rankings.services.voiding import set_voided
from tests.events.organising import (
    entrant,
    event,
    new_club,
    new_event,
    news,
    ok,
    run_chores,
    standings,
    start,
    stop_after,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock", "easy_deals")]


@pytest.fixture
def people(account):
    return [account(name) for name in ("boss", "ann", "bob", "cy")]


@pytest.fixture
def finished(people):
    """A club's event: Ann, then Bob, then Cy."""
    boss, *players = people
    code = new_event(boss, *players, club=new_club(*people)["slug"])
    for player, moves in zip(players, (9, 5, 1), strict=True):
        stop_after(player, start(player, code), moves)
    run_chores()
    return code


def rulings_on(player, boss, code):
    """Each takes True to rule against the player, and False to take that back."""
    root, number = Player.objects.create_superuser("root"), entrant(boss, code, str(player))

    def by_organiser(path):
        return lambda on: ok(boss.put(path, {"reason": "Helped"}) if on else boss.delete(path))

    return {
        "void": by_organiser(f"events/{code}/rounds/1/voids/{number}/"),
        "removal": by_organiser(f"events/{code}/removed/{number}/"),
        "site void": lambda on: set_voided(player.games.get(), root, "A program", voided=on),
        "ban": lambda on: set_banned(player, root, "Rude", banned=on),
    }


def latest_news(player):
    return ok(player.get("notifications/"))["results"][0]["text"]


def test_an_event_left_with_no_winner_says_so(people, finished):
    boss, *players = people
    for each in players:
        number = entrant(boss, finished, str(each.player))
        ok(boss.put(f"events/{finished}/rounds/1/voids/{number}/", {"reason": "Helped"}))
    assert latest_news(boss) == "Friday cup no longer has a winner."


@pytest.mark.parametrize("cause", ["void", "removal", "site void", "ban"])
def test_each_change_of_winner_is_told_once(people, finished, cause):
    boss, ann, bob, cy = people
    Club.objects.update(webhook="https://chat.invalid/hook")  # no chore runs, so nothing is sent
    rule = rulings_on(ann.player, boss, finished)[cause]
    for changes, (is_on, winner) in enumerate([(True, "bob"), (False, "ann")], 1):
        rule(is_on)
        rule(is_on)
        assert [news(each).count("winner_changed") for each in (boss, bob, cy)] == [changes] * 3
        assert latest_news(cy) == f"The winner of Friday cup has changed. Now first: {winner}."
        assert ChatMessage.objects.count() == changes
        assert body_of(ChatMessage.objects.latest("pk"))["text"].startswith(
            f"The winner of Friday cup has changed.\n1. {winner}: 100"
        )


@pytest.mark.parametrize(
    ("cause", "told"),
    [("void", "result_restored"), ("site void", "result_restored"), ("removal", "readmitted")],
)
def test_a_ruling_that_is_taken_back_is_told_to_its_player_alone(people, finished, cause, told):
    boss, ann, _, cy = people
    rule, before = rulings_on(cy.player, boss, finished)[cause], news(ann)
    for is_on in (False, True, False, False):
        rule(is_on)
    assert (news(cy)[0], news(cy).count(told), news(ann)) == (told, 1, before)


def test_a_result_is_not_called_restored_while_another_void_holds(people, finished):
    boss, _, _, cy = people
    rulings = rulings_on(cy.player, boss, finished)
    for cause, is_on in [("site void", True), ("void", True), ("void", False)]:
        rulings[cause](is_on)
    assert (news(cy)[0], "result_restored" in news(cy)) == ("result_voided", False)
    rulings["site void"](False)
    assert news(cy)[0] == "result_restored"


def test_someone_who_has_left_the_club_hears_nothing(people, finished):
    boss, ann, bob, cy = people
    ok(cy.post(f"clubs/{Club.objects.get().slug}/leave/"))
    rulings_on(ann.player, boss, finished)["void"](True)
    assert (news(bob)[0], news(cy)) == ("winner_changed", [])


@pytest.mark.parametrize("steps", [("leave", "remove", "remove"), ("remove", "leave")])
def test_a_withdrawal_survives_removal_and_return(people, steps):
    boss, ann, bob, _ = people
    code = new_event(boss, ann, bob, rounds=2)
    stop_after(ann, start(ann, code), 1)
    removal = f"events/{code}/removed/{entrant(boss, code, 'ann')}/"
    for step in steps:
        ok(ann.post(f"events/{code}/leave/") if step == "leave" else boss.put(removal))
    ok(boss.delete(removal))
    assert (event(ann, code)["entered"], standings(boss, code)[0]["withdrawn"]) == (False, True)

    ok(ann.post(f"events/{code}/join/"))
    ok(boss.put(removal))
    ok(boss.delete(removal))
    assert event(ann, code)["entered"]


def test_a_leagues_entrants_hear_that_it_is_cut_short(people):
    boss, ann, *_ = people
    code = new_event(boss, ann, format="league", rounds=5)
    start(ann, code)
    for _ in range(2):
        ok(boss.post(f"events/{code}/stop/"))
    assert ann.player.notifications.filter(kind="event_stopped").count() == 1

import re
from datetime import datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from accounts.services import create_guest
from games.events.queries.standings import compute_standings
from games.events.services.clock import advance_due_events
from games.events.services.dealing import event_deals, prepare_deals
from games.models import Event, Game, Notification, Round
from games.moderation.services.rulings import set_banned
from games.play.services.clearing import clear_idle_guests
from games.rankings.services.voiding import set_voided
from tests.client import PASSWORD, Api, refusal, together
from tests.decks import EASY_WIN
from tests.events.organising import (
    entrant,
    event,
    new_event,
    news,
    ok,
    plan,
    run_chores,
    standings,
    start,
    stop_after,
    table,
    wait,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("clock", "easy_deals")]


@pytest.fixture
def people(account):
    return [account(name) for name in ("boss", "ann", "bob", "cy")]


@pytest.fixture
def played(people):
    """A finished round: Ann, then Bob, then Cy."""
    boss, *players = people
    code = new_event(boss, *players)
    for player, moves in zip(players, (9, 5, 1), strict=True):
        stop_after(player, start(player, code), moves)
    return code


def test_two_rounds_with_a_break_and_a_latecomer(clock, people):
    boss, ann, bob, cy = people
    code = new_event(boss, ann, bob, after=600, rounds=2, seconds=300, break_seconds=20)
    assert [event(boss, code)[key] for key in ("status", "round", "entered")] == [
        "scheduled",
        None,
        False,
    ]
    wait(clock, 300)
    assert (news(ann), news(boss)) == (["event_starting"], [])
    wait(clock, 300)
    anns, bobs = start(ann, code), start(bob, code)
    assert (anns["board"], anns["peek_cost"]) == (bobs["board"], 0)

    wait(clock, 60)
    ann.play(anns, *EASY_WIN)
    ok(cy.post(f"events/{code}/join/"))
    cys = start(cy, code)
    wait(clock, 10)
    assert cy.play(cys, *EASY_WIN)["ms"] == 70_000 - 1020  # on the round's clock
    assert event(boss, code)["round"] == 1
    stop_after(bob, bobs, 3)
    assert (event(boss, code)["status"], event(boss, code)["round"]) == ("running", None)
    assert table(boss, code) == [(1, "ann", 100), (2, "cy", 200 / 3), (3, "bob", 100 / 3)]

    wait(clock, 19)
    assert refusal(ann.post(f"events/{code}/rounds/2/games/")) == (403, "forbidden")
    wait(clock, 1)
    bob.play(start(bob, code, 2), *EASY_WIN[:4])
    wait(clock, 299)
    assert event(boss, code)["round"] == 2
    wait(clock, 1)
    assert event(boss, code)["status"] == "finished"
    assert table(boss, code) == [(1, "bob", 400 / 3), (2, "ann", 100), (3, "cy", 200 / 3)]
    assert ok(cy.get(f"events/{code}/standings/"))["me"]["rounds"] == [200 / 3, 0]
    assert refusal(boss.post(f"events/{code}/join/")) == (403, "forbidden")


def test_whoever_is_dealt_last_has_the_whole_time_on_a_clock_of_their_own(clock, people):
    boss, ann, bob, _ = people
    code = new_event(boss, ann, bob, after=60, seconds=300)
    wait(clock, 60)
    games = [start(ann, code)]
    clock.shift(timedelta(seconds=0.9))
    games.append(start(bob, code))
    assert datetime.fromisoformat(games[1]["clock_at"]) == timezone.now()
    for game in games:
        limit = datetime.fromisoformat(game["deadline"]) - datetime.fromisoformat(game["clock_at"])
        assert limit == timedelta(seconds=300)


def test_a_round_that_a_restart_held_up_loses_no_time(clock, people):
    boss, ann, *_ = people
    code = new_event(boss, ann, after=60, seconds=300)
    wait(clock, 1000)
    clock.shift(timedelta(seconds=8))  # to reconnect
    assert datetime.fromisoformat(start(ann, code)["clock_at"]) == timezone.now()


def test_each_step_happens_once_however_many_take_it(clock, people):
    boss, ann, *_ = people
    code = new_event(boss, ann, after=3600, seconds=60, weekly=True)
    for seconds in (3600, 60):
        clock.shift(timedelta(seconds=seconds))
        prepare_deals()
        together(*[advance_due_events] * 3, lambda: event(ann, code))
    assert (Round.objects.count(), Event.objects.count()) == (1, 2)
    assert news(ann) == ["event_result", "event_starting"]


def test_simultaneous_starts_make_one_game(people):
    boss, ann, *_ = people
    code = new_event(boss, ann)
    tabs = [Api(ann.player) for _ in range(3)]
    answers = together(
        *(lambda tab=tab: tab.post(f"events/{code}/rounds/1/games/") for tab in tabs)
    )
    assert sorted(answer.status_code for answer in answers) == [200, 200, 201]
    assert Game.objects.count() == 1


def test_bans_and_voids_repair_the_standings(people, played):
    boss, ann, *_ = people
    whole, without_ann = table(boss, played), [(1, "bob", 100), (2, "cy", 50)]
    root = Player.objects.create_superuser("root")
    set_banned(ann.player, root, "Rude", banned=True)
    assert table(boss, played) == without_ann
    set_banned(ann.player, root, "Sorry", banned=False)
    assert table(boss, played) == whole

    set_voided(ann.player.games.get(), root, "A program", voided=True)
    ok(boss.delete(f"events/{played}/rounds/1/voids/{entrant(boss, played, 'ann')}/"))
    assert table(boss, played) == [*without_ann, (3, "ann", 0)]  # an operator's void stays


def test_a_crowds_count_is_shared_until_a_ruling_changes_it(clock, people, played, monkeypatch):
    monkeypatch.setattr("games.events.queries.standings._LARGEST_UNCACHED", 0)
    boss, ann, *_ = people
    whole = table(boss, played)
    Game.objects.filter(player=ann.player).update(home=0)
    assert table(boss, played) == whole
    clock.shift(timedelta(seconds=1))
    set_banned(ann.player, Player.objects.create_superuser("root"), "Rude", banned=True)
    assert table(boss, played) == [(1, "bob", 100), (2, "cy", 50)]


def test_an_organisers_rulings_can_be_read_and_taken_back(people, played):
    boss, ann, bob, _ = people
    whole, anns = table(boss, played), entrant(boss, played, "ann")
    void, removal = f"events/{played}/rounds/1/voids/{anns}/", f"events/{played}/removed/{anns}/"
    assert refusal(boss.put(void, {"reason": " "})) == (400, "malformed")
    for _ in range(2):
        ok(boss.put(void, {"reason": "<b>Helped</b>"}))
    last = ok(bob.get(f"events/{played}/rounds/1/"))["results"][-1]
    assert (last["player"], last["rank"], last["void_reason"]) == ("ann", None, "<b>Helped</b>")
    assert "&lt;b&gt;Helped" in bob.client.get(f"/events/{played}/rounds/1/").text
    assert news(ann).count("result_voided") == 1
    assert not ann.player.games.get().voided
    ok(boss.delete(void))
    ok(boss.put(removal))
    assert table(boss, played) == [(1, "bob", 100), (2, "cy", 50)]
    ok(boss.delete(removal))
    assert table(boss, played) == whole


def test_nobody_waits_for_an_entrant_who_has_gone(people):
    boss, ann, bob, cy = people
    code = new_event(boss, ann, bob, cy, rounds=2)
    stop_after(ann, start(ann, code), 1)
    bobs = start(bob, code)
    ok(boss.put(f"events/{code}/removed/{entrant(boss, code, 'bob')}/"))
    assert (bob.game(bobs)["status"], event(boss, code)["round"]) == ("lost", 1)
    assert refusal(bob.post(f"events/{code}/join/")) == (403, "forbidden")
    ok(cy.post(f"events/{code}/leave/"))
    assert event(boss, code)["round"] is None
    assert table(boss, code) == [(1, "ann", 100)]


def test_withdrawing_and_joining_again_gives_no_second_attempt(people):
    boss, ann, bob, _ = people
    code = new_event(boss, ann, bob)
    game = start(ann, code)
    ok(ann.post(f"events/{code}/leave/"))
    ok(ann.post(f"events/{code}/join/"))
    assert (start(ann, code)["id"], start(ann, code)["status"]) == (game["id"], "lost")


def test_editing_and_cancelling_end_at_the_start(clock, people):
    boss, ann, *_ = people
    code, other = new_event(boss, ann, after=60), new_event(boss, ann, after=60, name="Other")
    edited = ok(boss.put(f"events/{code}/", plan(after=120, draw=3, rounds=4)))
    assert (edited["rules"]["draw"], edited["rounds"]) == (3, 4)
    assert ok(boss.post(f"events/{other}/cancel/"))["status"] == "cancelled"
    assert news(ann)[:3] == ["event_cancelled", "event_starting", "event_moved"]
    wait(clock, 60)
    assert [event(ann, each)["status"] for each in (code, other)] == ["scheduled", "cancelled"]
    assert refusal(ann.post(f"events/{other}/rounds/1/games/")) == (403, "forbidden")
    wait(clock, 60)
    assert start(ann, code)["rules"]["draw"] == 3
    assert refusal(boss.put(f"events/{code}/", plan(after=120))) == (403, "forbidden")
    assert refusal(boss.post(f"events/{code}/cancel/")) == (403, "forbidden")


def test_a_weekly_event_keeps_its_local_time_and_stops_when_nobody_comes(clock, people):
    boss = people[0]
    new_event(boss, starts_at="2026-10-16T16:00", time_zone="Europe/Paris", weekly=True)
    while waiting := Event.objects.filter(status="scheduled").first():
        clock.move_to(waiting.starts_at)
        run_chores()
    starts = list(Event.objects.order_by("pk").values_list("starts_at", flat=True))
    assert [(each.day, each.hour) for each in starts[:3]] == [(16, 14), (23, 14), (30, 15)]
    assert len(starts) == 8


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": " \u200b"}, "A name is one line"),
        ({"name": "a\0b"}, "A name is one line"),
        ({"name": "x" * 61}, "A name is one line"),
        ({"format": "cup"}, "tournament or league"),
        ({"starts_at": "Friday"}, "a date and time"),
        ({"starts_at": "0001-01-01T00:00+14:00"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59-12:00"}, "a year from now"),
        ({"after": -3600}, "has passed"),
        ({"rounds": 61}, "1 to 60 rounds"),
        ({"rounds": 2, "best_of": 3}, "rounds that count"),
        ({"time_zone": "../etc/passwd"}, "time zone"),
        ({"days": 0}, "1 to 31 days"),
    ],
)
def test_a_bad_plan_is_explained(api, changes, words):
    response = api.post("events/", plan(**changes))
    assert (response.status_code, Event.objects.count()) == (400, 0)
    assert words in response.json()["message"]


def test_a_double_click_makes_one_event_and_limits_hold(people, monkeypatch):
    boss, ann, bob, cy = people
    code = new_event(boss, after=60)
    assert new_event(boss, after=60) == code
    second = new_event(boss, after=61)
    monkeypatch.setattr("games.events.services.plans.MOST_ORGANISED", 2)
    monkeypatch.setattr("games.events.services.entries.MOST_ENTRANTS", 2)
    monkeypatch.setattr("games.events.services.entries.MOST_ENTERED", 1)
    assert "organise 2 events" in boss.post("events/", plan(after=62)).json()["message"]
    answers = [each.post(f"events/{code}/join/") for each in (ann, bob, ann, cy)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 403]
    assert "be in 1 events" in ann.post(f"events/{second}/join/").json()["message"]


def test_guests_have_names_of_their_own_and_are_not_cleared_away_meanwhile(clock, people, new_api):
    boss, ann, *_ = people
    code = new_event(boss, ann, after=40 * 86400, allows_programs=True)
    first, second = new_api(), new_api()
    assert refusal(first.post(f"events/{code}/join/", {"name": "ANN\u200b"})) == (400, "malformed")
    ok(first.post(f"events/{code}/join/", {"name": " Zoë  K "}))
    ok(second.post(f"events/{code}/join/"))
    clock.shift(timedelta(days=39))
    clear_idle_guests()
    rows = [(row["player"], row["label"]) for row in standings(boss, code)]
    assert rows == [("ann", None), ("Zoë K", "guest"), ("Guest 3", "guest")]


@pytest.mark.parametrize("has_played", [False, True])
def test_a_guest_who_logs_in_brings_their_result_unless_the_account_has_one(people, has_played):
    boss, ann, bob, _ = people
    guest = Api(create_guest())
    code = new_event(boss, ann, bob, guest)
    stop_after(bob, start(bob, code), 5)
    if has_played:
        stop_after(ann, start(ann, code), 1)
    guest.play(start(guest, code), *EASY_WIN[:9])
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert [name for _, name, _ in table(boss, code)] == (
        ["bob", "ann"] if has_played else ["ann", "bob"]
    )
    assert start(ann, code)["status"] == ("lost" if has_played else "playing")
    assert not Notification.objects.filter(player__is_guest=True).exists()


def test_a_guests_day_counts_for_an_account_that_played_another(clock, people):
    boss, ann, *_ = people
    guest = Api(create_guest())
    code = new_event(boss, ann, guest, format="league", rounds=2, allows_guests=True)
    stop_after(ann, start(ann, code), 1)
    wait(clock, 86400)
    stop_after(guest, start(guest, code, 2), 1)
    ok(guest.post(f"events/{code}/leave/"))
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert (table(boss, code), event(ann, code)["entered"]) == ([(1, "ann", 200)], True)


def test_removing_a_double_entry_leaves_the_accounts_own(people):
    boss, ann, *_ = people
    guest = Api(create_guest())
    code = new_event(boss, ann, guest)
    ok(boss.put(f"events/{code}/removed/{entrant(boss, code, 'Guest 2')}/"))
    guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert start(ann, code)["status"] == "playing"


def test_no_round_waits_for_a_banned_player(people):
    boss, ann, bob, _ = people
    code = new_event(boss, ann, bob)
    start(bob, code)
    stop_after(ann, start(ann, code), 1)
    set_banned(bob.player, Player.objects.create_superuser("root"), "Rude", banned=True)
    assert event(boss, code)["status"] == "finished"


def test_a_crowds_count_keeps_ended_rounds_and_follows_the_open_one(clock, people, monkeypatch):
    monkeypatch.setattr("games.events.queries.standings._LARGEST_UNCACHED", 0)
    boss, ann, bob, _ = people
    code = new_event(boss, ann, bob, rounds=2, break_seconds=0)
    for player, moves in ((ann, 5), (bob, 1)):
        stop_after(player, start(player, code), moves)
    run_chores()
    _, bobs = start(ann, code, 2), start(bob, code, 2)
    stored = Event.objects.get()
    compute_standings(stored)
    bob.play(bobs, *EASY_WIN[:3])
    with CaptureQueriesContext(connection) as queries:
        after = compute_standings(stored)
    tables = [re.search(r'FROM "games_(\w+)"', each["sql"])[1] for each in queries]
    assert (tables.count("game"), tables.count("roundpoints")) == (1, 0)
    assert [row.round_points for row in after.rows] == [[100, 50], [50, 100]]


def test_a_shared_wall_passes_to_next_weeks_event(clock, people):
    boss = people[0]
    code = new_event(boss, weekly=True)
    wall = ok(boss.put(f"events/{code}/wall/"))["wall"]
    for seconds, shown in ((6 * 86400, "finished"), (86400 - 60, "scheduled")):
        wait(clock, seconds)
        assert Api().client.get(wall).context["frame"]["event"].status == shown


def test_one_makers_events_take_deals_at_a_limited_rate(people, monkeypatch):
    monkeypatch.setattr("games.events.services.dealing.event_deals", event_deals._replace(most=1))
    codes = [new_event(people[0], name=name) for name in "ab"]
    run_chores()
    assert [event(people[0], code)["status"] for code in codes] == ["running", "scheduled"]


def test_stopping_keeps_what_was_played_or_else_cancels(clock, people):
    boss, ann, *_ = people
    played, mistake = (
        new_event(boss, ann, format="league", rounds=n, weekly=True) for n in (5, 50)
    )
    stop_after(ann, start(ann, played), 1)
    kept, dropped = (ok(boss.post(f"events/{code}/stop/")) for code in (played, mistake))
    assert (kept["status"], kept["round"], kept["rounds"]) == ("running", 1, 1)
    assert dropped["status"] == "cancelled"
    assert refusal(ann.post(f"events/{mistake}/rounds/1/games/")) == (403, "forbidden")
    wait(clock, 86400)
    assert (event(boss, played)["status"], table(boss, played)) == ("finished", [(1, "ann", 100)])


def test_an_entrant_who_misses_the_start_is_called_once(clock, people):
    boss, ann, bob, _ = people
    code = new_event(boss, ann, bob)
    start(ann, code)
    for _ in range(2):
        wait(clock, 3)
    assert (news(ann), news(bob)) == ([], ["round_open"])

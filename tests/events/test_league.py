"""A week's league in London, where the clocks go back on Sunday 25 October 2026."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest

from games.models import Round
from tests.client import Api, refusal
from tests.decks import EASY, EASY_WIN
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
    table,
    wait,
)

pytestmark = pytest.mark.usefixtures("easy_deals")

WIN = len(EASY_WIN)
# For each day, how many moves of the winning line each player makes. Bob misses the second day,
# Ann and Cy tie on the third, Cy's fourth is voided, and Di leaves the club after the fifth.
WEEK = [
    {"ann": WIN, "bob": 9, "cy": 5, "di": 2},
    {"ann": 3, "cy": 8, "di": WIN},
    {"ann": 6, "bob": WIN, "cy": 6, "di": 1},
    {"ann": 2, "bob": 4, "cy": WIN, "di": 7},
    {"ann": 1, "bob": 5, "cy": 9, "di": 3},
    {"ann": WIN, "bob": 2, "cy": 4},
    {"ann": 4, "bob": 7, "cy": 1},
]


def at(day, hour, minute=0):
    return datetime(2026, 10, day, hour, minute, tzinfo=UTC)


def recount(days, best_of):
    """From the games as their players were shown them, and with none of the site's code."""
    earned = {name: [] for name in days[0]}
    for games in days:
        keys = {
            n: (sum(g["board"]["foundations"].values()), g["score"], -g["ms"])
            for n, g in games.items()
        }
        for name, key in keys.items():
            beaten = sum(other < key for other in keys.values())
            tied = sum(other == key for other in keys.values()) - 1
            earned[name].append(100 * (beaten + Fraction(tied, 2) + 1) / len(keys))
    sums = {name: sum(sorted(each)[-best_of:]) for name, each in earned.items()}
    return sorted(
        (1 + sum(o > s for o in sums.values()), name, float(s)) for name, s in sums.items()
    )


@pytest.fixture
def office(clock, account):
    clock.move_to(at(21, 12))
    people = {name: account(name) for name in ("boss", "ann", "bob", "cy", "di")}
    boss, *players = people.values()
    club = new_club(boss, *players, time_zone="Europe/London")
    terms = {"format": "league", "rounds": 7, "best_of": 6, "seconds": 3600}
    code = new_event(boss, *players, club=club["slug"], starts_at="2026-10-22T00:00", **terms)
    return people, club, code


@pytest.mark.slow
def test_a_week_over_a_clock_change_equals_a_recount(clock, office):
    people, club, code = office
    boss, played = people["boss"], []
    for number, day in enumerate(WEEK, 1):
        clock.move_to(at(21 + number, 12))
        run_chores()
        assert event(boss, code)["round"] == number
        games = {name: start(people[name], code, number) for name in day}
        clock.shift(timedelta(minutes=2))
        for name, moves in day.items():
            line = EASY_WIN if moves == WIN else [*EASY_WIN[:moves], "R"]
            games[name] = people[name].play(games[name], *line)
        played.append(games)
        if number == 4:
            void = f"events/{code}/rounds/4/voids/{entrant(boss, code, 'cy')}/"
            ok(boss.put(void, {"reason": "Watched a colleague"}))
            del games["cy"]
        if number == 5:
            ok(people["di"].post(f"clubs/{club['slug']}/leave/"))
            assert people["di"].get(f"events/{code}/standings/").status_code == 404
        assert sorted(table(boss, code)) == recount(played, best_of=6)

    clock.move_to(at(29, 0))
    run_chores()
    assert (event(boss, code)["status"], event(boss, code)["round"]) == ("finished", None)
    assert sorted(table(boss, code)) == recount(played, best_of=6)
    # Midnight in London, so Sunday's round has 25 hours.
    midnights = [at(day, 23) for day in range(21, 25)] + [at(day, 0) for day in range(26, 30)]
    assert list(Round.objects.values_list("opens_at", flat=True)) == midnights[:-1]
    assert list(Round.objects.values_list("closes_at", flat=True)) == midnights[1:]

    rows = {row["player"]: row for row in standings(boss, code)}
    assert rows["bob"]["rounds"][1] == rows["cy"]["rounds"][3] == 0
    assert rows["ann"]["rounds"][2] == rows["cy"]["rounds"][2] == 62.5
    assert [name for name, row in rows.items() if row["withdrawn"]] == ["di"]
    text = boss.get(f"events/{code}/standings.csv").content.decode("utf-8-sig")
    assert [
        (int(r["rank"]), r["player"], float(r["points"])) for r in csv.DictReader(io.StringIO(text))
    ] == [(rank, name, round(points, 2)) for rank, name, points in table(boss, code)]
    assert news(people["ann"]) == ["event_result", *["round_open"] * 6, "event_starting"]
    assert news(people["di"]) == []
    winner = re.search(
        r'id="winners".*?<bdi>(\w+)', boss.client.get(f"/clubs/{club['slug']}/").text, re.S
    )
    assert winner[1] == table(boss, code)[0][1]


def test_the_short_day_in_spring_has_23_hours(clock, account):
    clock.move_to("2027-03-27 12:00Z")
    boss = account("boss")
    terms = {"format": "league", "rounds": 2, "time_zone": "europe/london"}
    code = new_event(boss, starts_at="2027-03-28 00:00", **terms)
    clock.move_to("2027-03-28 12:00Z")
    run_chores()
    first = event(boss, code)["latest_round"]
    assert (first["opens_at"], first["closes_at"]) == (
        "2027-03-28T00:00:00Z",
        "2027-03-28T23:00:00Z",
    )


def test_a_league_game_has_the_dailys_terms_and_is_one_attempt(clock, office):
    people, _, code = office
    ann = people["ann"]
    assert refusal(ann.post(f"events/{code}/rounds/1/games/")) == (403, "forbidden")
    clock.move_to(at(22, 15))
    run_chores()
    game = start(ann, code)
    assert (game["kind"], game["peek_cost"], game["allows_hints"]) == ("event", 15, False)
    assert (game["clock_at"], game["deadline"]) == ("2026-10-22T15:00:00Z", "2026-10-22T16:00:00Z")
    ann.play(game, "R")
    again = ann.post(f"events/{code}/rounds/1/games/")
    assert (again.status_code, again.json()["id"]) == (200, game["id"])
    assert refusal(people["boss"].post(f"events/{code}/rounds/1/games/")) == (403, "forbidden")
    assert refusal(ann.post(f"events/{code}/rounds/8/games/")) == (404, "not_found")


def test_cards_stay_secret_until_the_last_game_begun_before_midnight_ends(clock, office, solver):
    people, club, code = office
    boss, ann, bob = people["boss"], people["ann"], people["bob"]
    clock.move_to(at(22, 12))
    run_chores()
    first = stop_after(ann, start(ann, code), 2)
    copy = bob.play(bob.new_game(deck=EASY), "R")  # while nobody has a game open
    key = ok(boss.put(f"events/{code}/wall/"))["wall"]
    clock.move_to(at(22, 22, 59))
    late = start(bob, code)
    wait(clock, 120)
    assert event(boss, code)["round"] == 2
    assert refusal(people["cy"].post(f"events/{code}/rounds/1/games/")) == (403, "forbidden")

    pages = [f"/events/{code}/{tail}" for tail in ("", "standings/", "rounds/1/", "wall/")]
    routes = ("", "standings/", "standings.csv", "calendar.ics", "rounds/1/")
    pages += [f"/api/v1/events/{code}/{tail}" for tail in routes]
    pages += [key, f"/clubs/{club['slug']}/", "/api/v1/events/", "/api/v1/notifications/"]
    for path in pages:
        text = boss.client.get(path).content.decode()
        assert not re.search(r'\b[A2-9TJQK][CDHS]\b[ ",]+[A2-9TJQK][CDHS]\b', text), path
        assert first["id"] not in text, path
    for game in (first, copy):
        for tail in ("replay", "review", "analysis"):
            assert boss.get(f"games/{game['id']}/{tail}/").status_code == 404
    assert "deck" not in ok(ann.get(f"games/{first['id']}/replay/"))
    assert ann.get(f"games/{first['id']}/analysis/").status_code == 403
    assert ann.post("games/", {"again": first["id"]}).status_code == 403
    assert ann.post("races/", {"against": "recording", "game": first["id"]}).status_code == 403
    assert ann.post("invitations/", {"player": "cy", "game": first["id"]}).status_code == 403
    for tail in ("hint", "advice"):
        assert bob.post(f"games/{late['id']}/{tail}/").status_code == 403
    assert ann.client.get(f"/events/{code}/rounds/1/replay/").status_code == 302

    assert start(bob, code)["id"] == late["id"]
    bob.play(late, *EASY_WIN)
    rows = ok(boss.get(f"events/{code}/rounds/1/"))["results"]
    assert [row["game"] for row in rows] == [late["id"], first["id"]]
    assert ok(boss.get(f"games/{first['id']}/replay/"))["deck"] == EASY
    assert boss.get(f"games/{copy['id']}/replay/").status_code == 404  # round 2 has that deal too
    beside = ann.client.get(f"/events/{code}/rounds/1/replay/").context["data"]
    assert [each["name"] for each in beside["race"]["players"]] == ["bob", "ann"]
    assert set(beside["replays"]) == {late["id"], first["id"]}

    # A game that is public says nothing of its club or its event.
    for path in (
        f"/replays/{first['id']}/",
        f"/api/v1/games/{first['id']}/replay/",
        "/players/ann/",
    ):
        text = Api().client.get(path).content.decode()
        assert not re.search(f"{code}|{club['slug']}|Third floor|Friday cup", text), path


def test_days_that_pass_while_the_site_is_down_are_missed_by_all(clock, office):
    people, _, code = office
    clock.move_to(at(24, 12))
    for _ in range(2):
        wait(clock, 1)
    assert event(people["ann"], code)["round"] == 3
    assert event(people["ann"], code)["latest_round"]["closes_at"] == "2026-10-24T23:00:00Z"
    assert news(people["ann"]).count("round_open") == 1


def test_lists_say_when_the_next_round_opens(account, clock, easy_deals):
    boss = account("boss")
    club = new_club(boss)["slug"]
    code = new_event(boss, boss, club=club, format="league", rounds=2)
    run_chores()
    boss.client.force_login(boss.player)
    opens = event(boss, code)["next_round_at"][:19]
    for path in ("/events/", f"/clubs/{club}/"):
        assert re.search(f'Round 2 opens <time [^>]*datetime="{opens}', boss.client.get(path).text)
    wait(clock, 25 * 3600)
    assert "opens <time" not in boss.client.get("/events/").text

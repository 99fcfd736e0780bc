import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services import delete_player
from games.clubs.services.clubs import change_club
from games.common.errors import NotFoundError
from games.events.queries.events import event_access
from games.events.services import entries
from games.models import Club, Event, Membership
from tests.client import PASSWORD, Api, refusal, together
from tests.decks import EASY_WIN
from tests.events.organising import event, new_club, new_event, news, ok, plan, start

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")


@pytest.fixture
def people(account):
    return [account(name) for name in ("boss", "ann", "bob", "cy")]


def join(player, club):
    return player.post(f"clubs/{club['slug']}/join/", {"invite": club["invite"]})


def roles(viewer, club):
    rows = ok(viewer.get(f"clubs/{club['slug']}/members/"))["results"]
    return {row["player"]: row["role"] for row in rows}


def test_only_organisers_see_the_invite_and_a_replaced_one_stops_working(people):
    boss, ann, bob, _ = people
    club = new_club(boss, ann, name=" Zoë's  <office> ", time_zone="america/new york")
    assert (club["name"], club["time_zone"]) == ("Zoë's <office>", "America/New_York")
    assert "invite" not in ok(ann.get(f"clubs/{club['slug']}/"))
    code = new_event(boss, club=club["slug"])
    for path in (f"/clubs/{club['slug']}/", f"/events/{code}/", f"/events/{code}/wall/"):
        assert club["invite"] in boss.client.get(path).text
        assert club["invite"] not in ann.client.get(path).text
    assert club["invite"] not in Api().client.get(ok(boss.put(f"events/{code}/wall/"))["wall"]).text

    assert refusal(ann.post(f"clubs/{club['slug']}/invite/")) == (403, "forbidden")
    replaced = ok(boss.post(f"clubs/{club['slug']}/invite/"))
    assert (join(bob, club).status_code, join(bob, replaced).status_code) == (404, 200)
    assert [each["slug"] for each in ok(bob.get("clubs/"))["results"]] == [club["slug"]]


def test_an_outsider_cannot_tell_a_club_from_none(people):
    boss, ann, *_ = people
    club = new_club(boss)
    code = new_event(boss, club=club["slug"])
    for route, real in [("clubs/{}/", club["slug"]), ("events/{}/", code)]:
        assert ann.get(route.format(real)).content == ann.get(route.format("nothing")).content
    assert ann.post("events/", plan(club=club["slug"])).status_code == 404
    assert ok(ann.get("events/"))["results"] == []
    assert new_club(ann)["slug"] != club["slug"]
    assert len({new_club(ann)["slug"], new_club(ann)["slug"]}) == 1  # a double click


def test_the_link_takes_a_newcomer_through_sign_up_and_on_to_the_event(people):
    club = new_club(people[0])
    code = new_event(people[0], club=club["slug"], after=60)
    link, newcomer = f"/clubs/{club['slug']}/join/{club['invite']}/?event={code}", Api()
    assert "Third floor" in newcomer.client.get(link).text
    form = {"username": "dee", "password1": PASSWORD, "next": link}
    assert newcomer.client.post("/accounts/signup/", form).url == link
    ok(join(newcomer, club))
    assert newcomer.client.get(link).url == f"/events/{code}/"


def test_approval_and_removal(people):
    boss, ann, bob, _ = people
    club = new_club(boss, needs_approval=True)
    path = f"clubs/{club['slug']}/"
    for each in (ann, ann, bob):
        assert set(ok(answer := join(each, club))) == {"slug", "name", "role"}
    assert (answer.status_code, ann.get(path).status_code) == (202, 404)
    assert news(boss) == ["join_request"] * 2
    ok(boss.put(f"{path}members/ANN/"))
    assert news(ann) == ["join_approved"]
    assert roles(ann, club) == {"boss": "owner", "ann": "member"}
    assert next(iter(roles(boss, club).items())) == ("bob", "pending")

    ok(boss.patch(path, {"needs_approval": False}))
    code = new_event(boss, ann, club=club["slug"], rounds=2)
    game = start(ann, code)
    ok(boss.delete(f"{path}members/ann/"))
    assert (ann.game(game)["status"], news(ann)) == ("lost", ["removed"])
    assert ann.get(f"events/{code}/").status_code == 404
    ok(boss.delete(f"{path}members/bob/"))
    assert news(bob) == ["join_refused"]
    for _ in range(2):  # the link that she still has only lets her ask
        assert join(ann, club).status_code == 202
        ok(ann.post(f"{path}leave/"))


def test_a_request_to_join_outlives_the_invite_that_made_it(people):
    boss, ann, bob, _ = people
    club = new_club(boss, ann, needs_approval=True)
    path, code = f"clubs/{club['slug']}/", new_event(boss, club=club["slug"], after=60)
    link = f"/{path}join/{club['invite']}/?event={code}"
    replaced = ok(boss.post(f"{path}invite/"))["invite"]
    waiting = ann.client.get(link)
    assert (waiting.status_code, replaced in waiting.text) == (200, False)
    assert join(ann, club).status_code == 202
    ok(boss.put(f"{path}members/ann/"))
    assert ann.client.get(link).url == f"/events/{code}/"
    ok(boss.delete(f"{path}members/ann/"))
    for outsider in (ann, bob):
        assert outsider.client.get(link).status_code == join(outsider, club).status_code == 404


def test_a_setting_with_no_check_of_its_own_is_never_stored(people):
    club = new_club(people[0])
    with pytest.raises(KeyError, match="invite"):
        change_club(people[0].player.memberships.get(), {"invite": "some text"})
    assert Club.objects.get().invite == club["invite"]


def test_who_may_give_which_role(people):
    boss, ann, bob, cy = people
    club = new_club(boss, ann, bob, cy)
    path = f"clubs/{club['slug']}/"
    assert refusal(ann.post("events/", plan(club=club["slug"]))) == (403, "forbidden")
    for name in ("ann", "bob"):
        ok(boss.put(f"{path}members/{name}/", {"role": "organiser"}))
    refused = [
        ann.put(f"{path}members/cy/", {"role": "organiser"}),
        ann.put(f"{path}members/ann/", {"role": "owner"}),
        ann.delete(f"{path}members/bob/"),
        ann.delete(f"{path}members/boss/"),
        ann.delete(path),
        cy.patch(path, {"name": "Mine"}),
        boss.put(f"{path}members/boss/", {"role": "member"}),
        boss.post(f"{path}leave/"),
    ]
    assert {answer.status_code for answer in refused} == {403}
    assert event(ann, new_event(bob, club=club["slug"]))["organiser"]
    tabs = [Api(boss.player), Api(boss.player)]
    answers = together(
        lambda: tabs[0].put(f"{path}members/cy/", {"role": "owner"}),
        lambda: tabs[1].put(f"{path}members/ann/", {"role": "owner"}),
    )
    assert sorted(answer.status_code for answer in answers) == [200, 403]
    ok(boss.post(f"{path}leave/"))
    assert list(roles(ann, club).values()).count("owner") == 1


def test_a_club_outlives_its_owners_account_but_not_its_last_member(people):
    boss, ann, bob, _ = people
    club = new_club(boss, ann, bob)
    ok(boss.put(f"clubs/{club['slug']}/members/bob/", {"role": "organiser"}))
    game = start(ann, new_event(boss, ann, club=club["slug"]))
    delete_player(boss.player)
    assert roles(ann, club) == {"bob": "owner", "ann": "member"}
    assert news(bob)[0] == "made_owner"
    assert refusal(bob.delete(f"clubs/{club['slug']}/")) == (403, "forbidden")
    ann.play(game, *EASY_WIN)
    assert ok(ann.get("events/"))["results"][0]["status"] == "finished"
    ok(ann.post(f"clubs/{club['slug']}/leave/"))
    delete_player(bob.player)
    assert (Club.objects.count(), Event.objects.count()) == (0, 0)
    assert ann.client.get(f"/replays/{game['id']}/").status_code == 200


def test_limits(people, monkeypatch):
    boss, ann, bob, _ = people
    monkeypatch.setattr("games.clubs.services.clubs.MOST_MEMBERS", 2)
    monkeypatch.setattr("games.clubs.services.clubs.MOST_CLUBS_A_PLAYER", 1)
    club = new_club(boss, ann)
    assert "is full" in join(bob, club).json()["message"]
    assert "1 clubs at most" in ann.post("clubs/", {"name": "Two"}).json()["message"]


@pytest.mark.parametrize("board", ["daily/today", "scores", "streaks"])
def test_boards_rank_within_a_club_or_those_followed(clock, people, board):
    boss, ann, bob, cy = people
    club = new_club(boss, bob, cy)
    ok(cy.put("following/ann/"))
    for player in (ann, bob, cy):
        games = [player.start_daily(), player.ranked_game()]
        for game in games:
            game = player.play(game, EASY_WIN[0])
            clock.shift(timedelta(seconds=20 + 5 * people.index(player)))
            player.play(game, *EASY_WIN[1:])
    last = 1 if board == "streaks" else 2
    assert cy.board(board, club=club["slug"]) == [(1, "bob"), (last, "cy")]
    assert cy.board(board, following="true") == [(1, "ann"), (last, "cy")]
    assert cy.board(board, following="true", club=club["slug"]) == [(1, "cy")]
    assert ok(cy.get(f"leaderboards/{board}/", club=club["slug"]))["me"]["rank"] == last
    page = cy.client.get(f"/leaderboards/?club={club['slug']}").text
    assert ("/players/bob/" in page, "/players/ann/" in page, "data-socket" in page) == (
        True,
        False,
        False,
    )


def test_a_large_clubs_boards_are_shared_and_each_member_has_their_rank(clock, people, monkeypatch):
    monkeypatch.setattr("games.overview.views.clubs._LARGEST_UNCACHED", 0)
    monkeypatch.setattr("games.overview.views.clubs._ROWS_SHOWN", 1)
    boss, ann, bob, cy = people
    club = new_club(boss, bob, cy)
    for player, moves in ((ann, 9), (bob, 5), (cy, 1)):
        player.play(player.start_daily(), *EASY_WIN[:moves], "R")

    def daily(viewer):
        return viewer.client.get(f"/clubs/{club['slug']}/").context["boards"][0]["page"]

    pages = [daily(viewer) for viewer in (boss, bob, cy)]
    assert [page.mine and page.mine.rank for page in pages] == [None, 1, 2]
    assert pages[0].rows is pages[2].rows


def test_no_transaction_grows_with_a_clubs_events_or_organisers(people, account):
    boss, ann, *_ = people

    def queries_by_transaction(size):
        others = (account(f"one-of-{size}-{number}") for number in range(size))
        club = new_club(boss, ann, *others, name=f"Of {size}")
        for _ in range(size):
            new_event(boss, ann, club=club["slug"], after=3600)
        Club.objects.update(needs_approval=True)
        Membership.objects.filter(role="member").update(role="organiser")
        with CaptureQueriesContext(connection) as queries:
            ok(ann.post(f"clubs/{club['slug']}/leave/"))
            ok(join(ann, club))
        verbs = " ".join(query["sql"].split()[0] for query in queries)
        return [len(each.split()) for each in re.findall("BEGIN(.*?)COMMIT", verbs)]

    few, many = queries_by_transaction(1), queries_by_transaction(4)
    assert (many[0], many[-1]) == (few[0], few[-1])


def test_the_download_has_clubs_events_and_friends(people):
    boss, ann, *_ = people
    new_event(boss, ann, club=new_club(boss, ann)["slug"])
    ok(ann.put("blocked/bob/"))
    stored = json.loads(b"".join(ann.client.get("/accounts/download/")))["account"]
    assert [each["name"] for key in ("clubs", "events", "relations") for each in stored[key]] == [
        "Third floor",
        "Friday cup",
        "bob",
    ]
    assert [each["kind"] for each in stored["notifications"]] == ["event_starting"]


def test_a_join_that_a_removal_overtakes_is_refused(people):
    boss, ann, *_ = people
    club = new_club(boss, ann)
    seen = event_access(new_event(boss, club=club["slug"]), ann.player).event
    ok(boss.delete(f"clubs/{club['slug']}/members/ann/"))
    with pytest.raises(NotFoundError):
        entries.join(seen, ann.player)

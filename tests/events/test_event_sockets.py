import re
import secrets
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest


def until(socket, holds):
    while not holds(frame := socket.receive()):
        pass
    return frame


def schedule(organiser, after=0, **changes):
    starts_at = (datetime.now(UTC) + timedelta(seconds=after)).isoformat()
    plan = {"name": "Cup", "format": "tournament", "starts_at": starts_at}
    plan |= {"allows_programs": True, **changes}
    return organiser.post("events/", json=plan).raise_for_status().json()["code"], plan


@pytest.fixture
def sockets(warm_server):
    with ExitStack() as stack:
        yield lambda path, who=None: stack.enter_context(
            warm_server.socket(path, who.authorization if who else {})
        )


@pytest.mark.slow
def test_a_round_is_dealt_on_a_waiting_socket_and_the_standings_follow(warm_server, sockets):
    boss, ann, bob = (warm_server.guest() for _ in range(3))
    code, plan = schedule(boss, after=3600, rounds=2, break_seconds=0)
    watcher, anns = sockets(f"/ws/events/{code}/"), sockets(f"/ws/events/{code.lower()}/", ann)
    assert sockets(f"/ws/events/{code}/rounds/1/", ann).close_code() == 4403
    for name, player in {"Ann": ann, "Bob": bob}.items():
        player.post(f"events/{code}/join/", json={"name": name})
    seats = [sockets(f"/ws/events/{code}/rounds/1/", player) for player in (ann, bob, ann)]
    early = sockets(f"/ws/events/{code}/rounds/2/", bob)
    assert {seat.receive()["type"] for seat in (*seats, early)} == {"waiting"}
    assert seats[0].play(1, "D")["code"] == "not_found"
    assert ann.get("games/").json()["results"] == []

    boss.put(f"events/{code}/", json=plan | {"starts_at": datetime.now(UTC).isoformat()})
    games = [seat.receive()["game"] for seat in seats]
    assert games[0]["id"] == games[2]["id"] != games[1]["id"]
    assert games[0]["board"] == games[1]["board"]
    assert seats[0].play(1, "D")["type"] == "ack"
    assert seats[2].receive()["game"]["seq"] == 1  # her other device follows
    seats[0].play(2, "R")
    frame = until(
        anns, lambda frame: frame["me"] and frame["me"]["latest"] and not frame["me"]["playing"]
    )
    assert (frame["event"]["round"], frame["me"]["player"]) == (1, "Ann")
    assert len(bob.get("games/").json()["results"]) == 1

    seats[1].play(1, "R")
    assert early.receive()["game"]["commitment"] != games[1]["commitment"]
    frames = [watcher.receive()]
    while frames[-1]["event"]["round"] != 2:
        frames.append(watcher.receive())
    assert [row["rounds"][0] for row in frames[-1]["standings"]] == [75, 75]
    assert not re.search(rf"'[A2-9TJQK][CDHS]'|{games[0]['id']}", str(frames))
    assert {frame["me"] for frame in frames} == {None}


@pytest.mark.slow
def test_a_clubs_event_is_heard_only_by_members_and_on_its_shared_wall(warm_server, sockets):
    names = [f"{name}{secrets.token_hex(3)}" for name in ("boss", "ann")]
    boss, ann = map(warm_server.account, names)
    club = boss.post("clubs/", json={"name": "Third floor"}).json()
    code, _ = schedule(boss, after=3600, club=club["slug"])
    for path in (f"/ws/events/{code}/", f"/ws/events/{code}/rounds/1/", f"/ws/walls/{code}/"):
        assert sockets(path, ann).close_code() == 4404
    assert sockets(f"/ws/events/{code}/").close_code() == 4404

    ann.post(f"clubs/{club['slug']}/join/", json={"invite": club["invite"]})
    path = boss.put(f"events/{code}/wall/").json()["wall"]
    anns, wall = sockets(f"/ws/events/{code}/", ann), sockets(f"/ws{path}")
    assert (anns.receive()["event"]["club"], wall.receive()["event"]["club"]) == (
        club["slug"],
        None,
    )
    framed, plain = warm_server.get(path).headers, warm_server.get("/clubs/").headers
    assert (
        "frame-ancestors *" in framed["Content-Security-Policy"],
        "X-Frame-Options" in framed,
    ) == (True, False)
    assert plain["X-Frame-Options"] == "DENY"

    boss.delete(f"clubs/{club['slug']}/members/{names[1]}/")
    assert anns.close_code() == 4404
    boss.delete(f"events/{code}/wall/")
    assert (wall.close_code(), warm_server.get(path).status_code) == (4404, 404)


def test_a_cancelled_event_turns_its_waiting_players_away(warm_server, sockets):
    boss = warm_server.guest()
    code, _ = schedule(boss, after=3600)
    boss.post(f"events/{code}/join/")
    seat, own = sockets(f"/ws/events/{code}/rounds/1/", boss), sockets("/ws/me/", boss)
    assert (seat.receive()["type"], own.receive()["unread"]) == ("waiting", 0)
    boss.post(f"events/{code}/cancel/")
    assert seat.receive()["message"] == "This event was cancelled."
    told = own.receive()
    assert (told["unread"], told["latest"]["text"]) == (1, "Cup was cancelled.")
    boss.post("notifications/read/")
    assert own.receive() == {"type": "notifications", "unread": 0, "latest": None}


def test_a_token_gets_no_seat_unless_programs_are_allowed(warm_server, sockets):
    boss = warm_server.guest()
    code, plan = schedule(boss, after=3600)
    boss.post(f"events/{code}/join/")
    waiting = sockets(f"/ws/events/{code}/rounds/1/", boss)
    assert waiting.receive()["type"] == "waiting"
    now = datetime.now(UTC).isoformat()
    boss.put(f"events/{code}/", json=plan | {"starts_at": now, "allows_programs": False})
    for seat in (waiting, sockets(f"/ws/events/{code}/rounds/1/", boss)):
        assert (seat.receive()["code"], seat.close_code()) == ("forbidden", 4403)
    assert boss.get("games/").json()["results"] == []


@pytest.mark.slow
def test_only_an_organisers_socket_follows_the_invite(warm_server, sockets):
    names = [f"{name}{secrets.token_hex(3)}" for name in ("boss", "ann")]
    boss, ann = map(warm_server.account, names)
    club = boss.post("clubs/", json={"name": "Third floor"}).json()
    path, (code, _) = f"clubs/{club['slug']}/", schedule(boss, after=3600, club=club["slug"])
    ann.post(f"{path}join/", json={"invite": club["invite"]})
    bosses, anns = (sockets(f"/ws/events/{code}/", each) for each in (boss, ann))
    wall = sockets(f"/ws{boss.put(f'events/{code}/wall/').json()['wall']}", boss)
    assert bosses.receive()["link"] == f"/{path}join/{club['invite']}/?event={code}"
    assert anns.receive()["link"] == wall.receive()["link"] == f"/events/{code}/"
    invite = boss.post(f"{path}invite/").json()["invite"]
    until(bosses, lambda frame: invite in frame["link"])
    boss.put(f"{path}members/{names[1]}/", json={"role": "organiser"})
    until(anns, lambda frame: invite in frame["link"])

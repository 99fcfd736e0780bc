"""No card of a race reaches someone who could still use it."""

import json
import re
from datetime import timedelta

import pytest

from games.models import Race
from tests.backends import wait_until
from tests.client import Api
from tests.decks import EASY_WIN
from tests.races.racing import challenge_taken, game_in, look, matched

pytestmark = pytest.mark.slow

CARD = re.compile(r'"[A2-9TJQK][CDHS][" >]')


def refusal_of(socket):
    """The reason with which the server hangs up, having sent no card."""
    while (frame := socket.receive())["type"] != "error":
        assert not CARD.search(json.dumps(frame))
    assert socket.close_code() == 4403
    return frame["message"]


@pytest.mark.usefixtures("easy_deals")
def test_a_rated_races_cards_reach_only_the_racer_who_has_finished(clock, account, new_api):
    ann, bob, stranger = account("ann"), account("bob"), new_api()
    code, hers, his = matched(clock, ann, bob)
    assert look(code)["rated"]
    assert ann.post(f"races/{code}/options/", {"open_tables": True}).status_code == 403
    Race.objects.update(open_tables=True)  # which only a private room honours
    ann.play(hers, "AC>F", "R")

    assert CARD.search(ann.get(f"races/{code}/table/").text)
    for viewer in (bob, stranger, Api()):
        answers = [viewer.get(f"races/{code}/{part}") for part in ("", "table/", "replay/")]
        assert [answer.status_code for answer in answers] == [200, 403, 404]
        answers += [
            viewer.client.get(f"/race/{code}/{part}", follow=True)
            for part in ("", "wall/", "replay/")
        ]
        assert not [answer for answer in answers if CARD.search(answer.text)]

    bob.play(his, "R")
    assert CARD.search(Api().get(f"races/{code}/table/").text)


@pytest.mark.usefixtures("easy_deals")
def test_a_recording_shows_its_cards_only_once_the_race_is_over(clock, new_api):
    sender, taker = new_api(), new_api()
    recording = sender.play(sender.ranked_game(), *EASY_WIN)
    code = challenge_taken(clock, taker, recording, "D")
    for viewer in (sender, taker, Api()):
        assert viewer.get(f"races/{code}/table/").status_code == 403
    clock.shift(timedelta(seconds=1))
    taker.play(game_in(code, taker), "R")
    seats = Api().get(f"races/{code}/table/").json()["seats"]
    assert seats[0]["board"] == recording["board"]


def test_a_rated_races_socket_opens_only_to_the_racer_who_has_finished(warm_server):
    ann, bob = warm_server.account("ann_rated"), warm_server.account("bob_rated")
    for player in (ann, bob):
        player.post("quick-match/").raise_for_status()
    code = wait_until(lambda: ann.get("quick-match/").json()["race"])
    route = f"races/{code}/"
    bob.get(route)  # the start waits for both
    path = f"/ws/{route}table/"
    wait_until(lambda: ann.get(route).json()["game"])
    assert ann.get(route).json()["rated"]

    with warm_server.socket(path, ann.authorization) as socket:
        assert "once your own game is over" in refusal_of(socket)
    ann.post(f"{route}leave/").raise_for_status()
    with warm_server.socket(path, ann.authorization) as finished:
        assert finished.receive()["seats"][0]["board"]
        # The room now has a frame ready, which these must not be handed.
        for headers in (bob.authorization, warm_server.guest().authorization, {}):
            with warm_server.socket(path, headers) as socket:
                refusal_of(socket)
        bob.play({"id": bob.get(route).json()["game"], "seq": 0}, "D")
        while not any(seat["board"]["waste"] for seat in finished.receive()["seats"]):
            pass


@pytest.mark.parametrize("was", [{"open_tables": True}, {"format": "double"}])
def test_watchers_lose_the_tables_when_the_host_closes_them(server, was):
    host = server.guest()
    code = host.post("races/", json=was).json()["code"]
    with server.socket(f"/ws/races/{code}/table/", {}) as socket:
        assert socket.receive()["type"] == "table"
        closed = {"format": "race", "open_tables": False}
        host.post(f"races/{code}/options/", json=closed).raise_for_status()
        assert "hidden until it ends" in refusal_of(socket)


def test_a_watcher_loses_the_tables_on_being_given_a_guests_seat(warm_server):
    host, guest, watcher = (
        warm_server.guest(),
        warm_server.guest(),
        warm_server.account("late_racer"),
    )
    code = host.post("races/", json={"open_tables": True}).json()["code"]
    guest.post(f"races/{code}/join/").raise_for_status()
    with warm_server.socket(f"/ws/races/{code}/table/", watcher.authorization) as socket:
        assert socket.receive()["type"] == "table"
        warm_server.shell(
            f"""
from games.races.services.seats import move_seats
seats = Seat.objects.filter(race__code={code!r}, is_host=False)
move_seats(seats, Player.objects.get(username="late_racer"))
"""
        )
        host.post(f"races/{code}/start/").raise_for_status()
        assert "once your own game is over" in refusal_of(socket)

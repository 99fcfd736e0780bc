"""Four programs play one table across two processes, while things break around them."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.decks import EASY
from tests.races.live import until
from tests.races.referee import DECK, Referee
from tests.scale.crowd import Crowd, Regular

pytestmark = pytest.mark.slow

# With this deck in every seat, and no move between columns, someone can always send a card home.
FOUR_EASY_DEALS = f"""
from games.engine import Rules
from games.models import SpareDeal
SpareDeal.objects.all().delete()
fields = dict(draw=1, scoring="standard", rules_version=Rules().version, difficulty="easy")
SpareDeal.objects.bulk_create(SpareDeal(deck="{EASY}", **fields) for _ in range(4))
"""


class Program(Regular):
    """It prefers a card that the others may want to play too. Fewer than 24 cards home leave it
    something to draw, so until `most_home` passes that it always has a move."""

    def __init__(self, client, game, servers):
        super().__init__(client, game, servers)
        self.most_home, self.unanswered = 0, None
        self.log = []  # each move that was acknowledged, with the board that came back

    def _play_on(self, socket, closing):
        game = socket.receive()["game"]
        assert game["seq"] >= self.acknowledged
        while self.unanswered or not closing.wait(0.02):
            self.unanswered = self.unanswered or self._choose(socket, game)
            if not self.unanswered:
                if self.client.game(game)["status"] != "playing":
                    closing.set()
                continue
            socket.send(self.acknowledged + 1, self.unanswered)
            if (frame := answer(socket))["type"] == "ack":
                game, self.acknowledged = frame["game"], self.acknowledged + 1
                self.log.append((self.unanswered, game["board"]))
            else:
                self.refusals.append(frame)
            self.unanswered = None

    def _choose(self, socket, game):
        socket.connection.send('{"type": "moves"}')
        legal = answer(socket)["moves"]
        home = [move for move in legal if move.endswith("F")]
        if home and sum(game["board"]["foundations"].values()) < self.most_home:
            is_in_a_hurry = self.most_home == len(DECK) or random.random() < 0.5
            if is_in_a_hurry:
                return max(home, key=lambda move: DECK.index(move[:2]))
        return "D" if "D" in legal else None


def answer(socket):
    while (frame := socket.receive())["type"] == "state":
        pass
    return frame


def seat_programs(pair):
    """Two on each process, and they fall back on the other."""
    pair[0].shell(FOUR_EASY_DEALS)
    clients = [pair[1].guest() for _ in range(4)]
    code = clients[0].post("races/", json={"format": "double", "draw": 1}).json()["code"]
    for client in clients[1:]:
        client.post(f"races/{code}/join/").raise_for_status()
    clients[0].post(f"races/{code}/start/").raise_for_status()
    with pair[1].socket(f"/ws/races/{code}/", {}) as watcher:
        until(watcher, lambda race: race["status"] == "running")
    return code, Crowd(
        Program(client, {"id": client.get(f"races/{code}/").json()["game"]}, order)
        for client, order in zip(clients, [pair, pair[::-1]] * 2, strict=True)
    )


def let_send_home(programs, cards):
    for program in programs:
        program.most_home = cards


def watch_until(watcher, condition):
    while not condition(frame := watcher.receive()):
        pass
    return frame


def test_a_table_outlasts_a_killed_process_and_a_restart_of_redis(backends, pair):
    (_, redis), (doomed, survivor) = backends, pair
    code, programs = seat_programs(pair)
    path = f"/ws/races/{code}/table/"
    with survivor.socket(path, {}) as watcher:
        let_send_home(programs, 12)
        try:
            with programs.playing():
                doomed.kill()
        finally:
            doomed.start()

        with doomed.socket(path, {}) as other_watcher:
            let_send_home(programs, 23)
            with programs.playing():
                redis.stop()
                try:
                    programs.wait_for_progress()
                finally:
                    redis.start()

            let_send_home(programs, len(DECK))
            is_over = threading.Event()
            with ThreadPoolExecutor(len(programs)) as threads:
                playing = [threads.submit(program.play, is_over) for program in programs]
                try:
                    last_frames = [
                        watch_until(each, has_ended) for each in (watcher, other_watcher)
                    ]
                finally:
                    is_over.set()
                for each in playing:
                    each.result()

    replay = survivor.get(f"/api/v1/races/{code}/replay/").json()
    referee, logs = Referee([EASY.split()] * 4, 1, is_team=False), [[] for _ in programs]
    for entry in replay["moves"]:
        seat, move = entry["seat"], entry["move"]
        assert referee.play(seat, move)
        logs[seat].append((move, referee.hands[seat].board()))
    assert logs == [program.log for program in programs]
    assert [bool(hand.cards) for hand in referee.hands].count(False) == 1
    for frame in last_frames:
        assert referee.shown_piles().items() <= frame.items()
        assert [seat["board"] for seat in frame["seats"]] == [log[-1][1] for log in logs]
    for program in programs:  # only a lost place is refused, or a move sent as the game ended
        assert all(frame["code"] == "illegal_move" for frame in program.refusals[:-1])
    survivor.verify()


def has_ended(frame):
    return all(seat["status"] != "playing" for seat in frame["seats"])

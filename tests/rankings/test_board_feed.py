import asyncio
import json
from datetime import date

import pytest
from asgiref.sync import async_to_sync, sync_to_async

from games.daily.board import DailyBoard
from games.rankings import sockets as board_feed
from games.rankings.sockets import BoardFeed, FrameFormat

BOARD = DailyBoard.of(date(2026, 6, 10), 1)


class Listener(asyncio.Queue):
    send = asyncio.Queue.put

    async def frame(self):
        return json.loads(await asyncio.wait_for(self.get(), 20))


@pytest.fixture
def reads(monkeypatch, clock):
    """The feed's reads. It waits for nothing but its turn on the event loop."""
    made = []

    async def query(read, *args):
        made.append(read)
        return await sync_to_async(read)(*args)

    monkeypatch.setattr(board_feed, "query", query)
    monkeypatch.setattr(board_feed, "_SECONDS_BETWEEN_READS", 0)
    monkeypatch.setattr(board_feed, "_SECONDS_BETWEEN_SENDS", 0)
    return made


def test_a_crowd_shares_one_read_and_one_frame_and_lets_other_work_in(reads, account):
    ann = account("ann")
    game = ann.start_daily()

    @async_to_sync
    async def listen():
        feed, crowd = BoardFeed(BOARD), [Listener() for _ in range(100)]
        for listener in crowd:
            await feed.add(listener, FrameFormat(10, None))
            assert (await listener.frame())["type"] == "watching"
        assert len(reads) == 1

        ending = asyncio.create_task(sync_to_async(ann.play)(game, "R"))
        first = await crowd[0].get()
        assert crowd[-1].empty()
        assert all([await listener.get() is first for listener in crowd[1:]])
        await ending
        for listener in crowd:
            feed.remove(listener)
        return json.loads(first)

    frame = listen()
    assert (frame["type"], frame["size"], len(reads)) == ("changed", 1, 2)
    assert frame["results"] == ann.get("leaderboards/daily/today/").json()["results"]
    assert frame["refetch_after"] >= 100 / board_feed.REFETCHES_A_SECOND
    assert BoardFeed.running == {}


def test_pushed_html_links_no_replay_while_the_cards_are_secret(reads, account, clock):
    account("ann").win_daily()

    @async_to_sync
    async def html():
        feed = BoardFeed(BOARD)
        await feed.add(listener := Listener(), FrameFormat(10, "en"))
        frame = await listener.frame()
        feed.remove(listener)
        return frame["html"]

    assert [text in html() for text in ("/players/ann/", "/replays/", "mine")] == [1, 0, 0]
    clock.move_to("2026-06-11 01:00Z")
    assert "/replays/" in html()


@pytest.mark.slow
def test_a_socket_chooses_its_board_and_rows(warm_server):
    ann = warm_server.account("pushed")
    ann.play(ann.post("daily/today/games/", json={"draw": 3}).json(), "R")

    def first_frame(query):
        with warm_server.socket(f"/ws/leaderboards/daily/today/3/?{query}", {}) as board:
            return board.receive()

    assert "pushed" in [row["player"] for row in first_frame("rows=50")["results"]]
    assert "pushed" not in [row["player"] for row in first_frame("via_api=false")["results"]]
    assert first_frame("rows=0")["results"] == []
    assert first_frame("rows=7")["code"] == "malformed"

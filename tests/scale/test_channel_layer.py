"""What a process sends through Redis, and what it does when its subscription breaks."""

from contextlib import ExitStack

import pytest
from msgspec import msgpack
from redis import Redis

from tests.server import PATIENCE

pytestmark = pytest.mark.slow

BURST = """
from games.common import broadcast
from games.common.runtime import runtime
broadcast.bridge().start()
for number in range(1000):
    broadcast.publish(f"game:{number}")
runtime.stop()
"""


@pytest.fixture
def redis(backends):
    with Redis.from_url(backends[1].url) as client:
        yield client


def test_a_burst_of_notices_takes_few_messages_and_is_sent_before_the_process_stops(pair, redis):
    unheard, count = {f"game:{number}" for number in range(1000)}, 0
    with redis.pubsub() as messages:
        messages.psubscribe(f"*{pair[0].env['DATABASE_URL'].rpartition('/')[2]}*")
        assert messages.get_message(timeout=PATIENCE)["type"] == "psubscribe"
        pair[0].shell(BURST)
        while unheard:
            unheard -= set(msgpack.decode(messages.get_message(timeout=PATIENCE)["data"])["topics"])
            count += 1
    assert count < 100


def test_a_players_stream_hears_from_another_process(pair):
    player = pair[0].guest()
    with pair[1].socket("/ws/me/", player.authorization) as stream:
        assert stream.receive()["type"] == "watching"
        player.new_game()
        assert stream.receive()["type"] == "changed"


def test_a_dropped_subscription_makes_sockets_read_afresh(pair, redis):
    player = pair[0].guest()
    game = player.new_game()
    with player.socket(game) as table:
        # No notice is sent of this change, as if it had been lost.
        pair[1].shell(f"Game.objects.filter(public_id='{game['id']}').update(hints=1)")
        redis.client_kill_filter(_type="pubsub")
        while table.receive()["game"]["hints"] == 0:
            pass
        player.on(pair[1]).play(game, "D")
        while table.receive()["game"]["seq"] == 0:
            pass


def test_a_socket_opened_during_an_outage_hears_after_it(backends, pair):
    player = pair[0].guest()
    game = player.new_game()
    with ExitStack() as tabs:
        backends[1].stop()
        try:
            table = tabs.enter_context(player.socket(game))
            assert table.play(1, "D")["type"] == "ack"
        finally:
            backends[1].start()
        player.on(pair[1]).play({**game, "seq": 1}, "D")
        while table.receive()["game"]["seq"] < 2:
            pass

"""What a process subscribes to in Redis, and what it does when its subscription breaks."""

from contextlib import ExitStack

import pytest
from redis import Redis, RedisError

from tests.backends import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def redis(backends):
    with Redis.from_url(backends[1].url, decode_responses=True) as client:
        yield client


def subscribers(redis, game):
    """How many connections Redis would send this game's notices to."""
    assert redis.pubsub_numpat() == 0
    groups = redis.pubsub_channels(f"*{game['id']}")
    return sum(count for _, count in redis.pubsub_numsub(*groups))


def test_a_process_subscribes_once_and_only_while_it_serves_the_game(pair, redis):
    here = pair[0].guest()
    game = here.new_game()
    assert subscribers(redis, game) == 0
    with here.socket(game), here.socket(game):
        wait_until(lambda: subscribers(redis, game) == 1)
        with here.on(pair[1]).socket(game):
            wait_until(lambda: subscribers(redis, game) == 2)
        wait_until(lambda: subscribers(redis, game) == 1)
    wait_until(lambda: subscribers(redis, game) == 0)


def test_a_process_hears_nothing_of_a_game_that_it_does_not_serve(pair, redis):
    player = pair[0].guest()
    game = player.new_game()
    with player.socket(game) as table, redis.monitor() as commands:
        for seq in range(1, 21):
            table.play(seq, "D")
        player.new_game()  # its notice follows those of the moves
        groups = set()
        for seen in commands.listen():
            verb, group, *_ = [*seen["command"].split(), ""]
            if verb == "PUBLISH" and "stream" in group and groups:
                break
            if verb == "PUBLISH" and "stream" not in group:
                groups.add(group)
        assert [count for _, count in redis.pubsub_numsub(*groups)] == [1]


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


def test_a_socket_opened_during_an_outage_hears_after_it(backends, pair, redis):
    player = pair[0].guest()
    closed, opened = player.new_game(), player.new_game()
    with ExitStack() as tabs:
        with player.socket(closed):
            backends[1].stop()
        try:
            table = tabs.enter_context(player.socket(opened))
            assert table.play(1, "D")["type"] == "ack"
        finally:
            backends[1].start()
        wait_until(lambda: subscribers(redis, opened) == 1, RedisError)
        player.on(pair[1]).play({**opened, "seq": 1}, "D")
        while table.receive()["game"]["seq"] < 2:
            pass
        assert subscribers(redis, closed) == 0

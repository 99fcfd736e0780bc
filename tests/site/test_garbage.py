import re
import signal
import sys
from contextlib import ExitStack

import pytest

from tests.backends import wait_until
from tests.server import NO_SOLVER, Server


class CountingServer(Server):
    def command(self, *arguments):
        return [sys.executable, "-m", "tests.site.counting", *arguments]

    def reports(self, words):
        """It waits for the answer, because signals that came faster would starve the server."""
        earlier = len(self.log.read_text())
        self.process.send_signal(signal.SIGUSR1)
        answer = wait_until(lambda: re.search(r"left .*\n", self.log.read_text()[earlier:]))
        return words in answer[0]


@pytest.mark.slow
def test_sockets_that_were_frozen_are_freed_as_they_close(tmp_path):
    with CountingServer(tmp_path, **NO_SOLVER).running() as server:
        with server.guest() as client, ExitStack() as held:
            game, code = client.new_game(), client.post("races/").json()["code"]
            polite, rude = (held.enter_context(client.socket(game)) for _ in range(2))
            held.enter_context(server.socket(f"/ws/races/{code}/", client.authorization)).receive()
            assert polite.play(1, "KS>F")["type"] == "error"
            with server.socket("/ws/games/nothing/", client.authorization) as refused:
                assert refused.close_code() == 4404
            wait_until(lambda: server.reports("left 6 "))
            rude.connection.socket.close()
        wait_until(lambda: server.reports("left 0 requests 0"))

"""The process that replays logs for downloads."""

from multiprocessing.connection import Connection

from games.common.workers.answering import answer, run_as_worker
from games.play.rules import replaying


def serve(server: Connection) -> None:
    server.send("ready")
    answer(server, replaying)


if __name__ == "__main__":
    run_as_worker(serve, niceness=10)  # moves and hints come first

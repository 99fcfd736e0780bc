"""The process that replays logs for downloads."""

from multiprocessing.connection import Connection

from games.workers import replaying
from games.workers.answering import answer, run_as_worker


def serve(server: Connection) -> None:
    server.send("ready")
    answer(server, replaying)


if __name__ == "__main__":
    run_as_worker(serve, niceness=10)  # moves and hints come first

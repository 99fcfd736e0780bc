"""The general worker's process: calls the functions that the server names."""

import sys
from multiprocessing.connection import Connection
from pkgutil import resolve_name

from games.common.workers.answering import answer, run_as_worker
from games.common.workers.findings import Refused
from games.engine.errors import RefusalError


def call(name: str, arguments: tuple[object, ...]) -> object:
    try:
        return resolve_name(name)(*arguments)
    except (RefusalError, ValueError) as error:
        return Refused(error)


def serve(server: Connection) -> None:
    server.send("ready")
    answer(server, sys.modules[__name__])


if __name__ == "__main__":
    run_as_worker(serve, niceness=10)  # moves and hints come first

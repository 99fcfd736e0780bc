"""What 500 clients cost the server when they ask for its largest static file, and stop reading."""

import resource
import tempfile
from pathlib import Path

from tests.backends import SQLITE
from tests.server import NO_SOLVER, Server, largest_static_file
from tests.site.slow_readers import memory_for_slow_readers

READERS = 500

if __name__ == "__main__":
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), **SQLITE, **NO_SOLVER).running() as server,
    ):
        size = largest_static_file(server)[1].stat().st_size
        grown, threads = memory_for_slow_readers(server, READERS, seconds=5)
    print(
        f"{READERS} slow readers of {size / 1e6:.1f} MB: {grown / 1e6:.0f} MB more, which is "
        f"{grown / READERS / 1024:.0f} KB each, and {threads} more threads"
    )

"""Runs each burst on one process and SQLite or, with --postgres, two on PostgreSQL and Redis."""

import argparse
import asyncio
import gc
import resource
from typing import Any

from benchmarks.bursts.crowd import Crowd
from benchmarks.bursts.scenes import SCENES, latecomer
from benchmarks.serving import chosen_site, stock_up

OTHERS, RESULTS = 50, 10_000


async def run(server: Any, name: str, times: float) -> None:
    async with Crowd(server, OTHERS) as crowd:
        await SCENES[name](crowd, times)
        await crowd.noting_errors(latecomer(crowd))
    print(f"{name} × {times:g}: {crowd.summary()}", flush=True)


def set_rate_limits(server: Any, state: str) -> None:
    if server.env["KLONDIKE_RATE_LIMITS"] != state:
        server.stop()
        server.env["KLONDIKE_RATE_LIMITS"] = state
        server.launch(*server.arguments)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--postgres", action="store_true")
parser.add_argument("--only", choices=SCENES, nargs="+", default=list(SCENES))
parser.add_argument("--times", type=float, nargs="+", default=[1], help="the usual size")
asked = parser.parse_args()
_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2**16), most_files))
gc.disable()  # the crowd's own pauses would count against the server
with chosen_site(asked.postgres) as (site, _flags):
    site.shell(f"from benchmarks.bursts.stage import full_boards; full_boards({RESULTS})")
    for times in asked.times:
        for name in asked.only:
            set_rate_limits(site, "on" if name == "office" else "off")
            if name in ("home", "office", "quick_match", asked.only[0]):  # which take spare deals
                stock_up(site)
            asyncio.run(run(site, name, times))
            gc.collect()
    print(site.log.read_text(), end="")

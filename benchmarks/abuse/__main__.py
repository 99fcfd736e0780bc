"""Floods the site in each way in turn. Exits with 1 if others notice, or memory stays behind."""

import argparse
import asyncio
import sys
from collections import Counter

from benchmarks.abuse.harness import new_server, report, watched

REST = 2  # seconds after a flood, before memory is read


def main() -> str | None:
    with new_server() as server:
        from benchmarks.abuse.floods import FLOODS

        floods = {flood.__name__: flood for flood in FLOODS}
        parser = argparse.ArgumentParser(description=__doc__)
        parser.add_argument("--only", choices=floods, nargs="+", default=list(floods))
        parser.add_argument("--seconds", type=float, default=4, help="of each flood")
        asked = parser.parse_args()
        with watched(server) as watcher:
            cases = {name: floods[name]() for name in asked.only}
            print(watcher.watch("undisturbed", asyncio.sleep(2, Counter())))
            return report(
                watcher.watch(name, flood.run(server.port, asked.seconds), REST)
                for name, flood in cases.items()
            )


if __name__ == "__main__":
    sys.exit(main())

"""Checks the shipped puzzles, and prints each fault."""

import argparse
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from tempfile import TemporaryDirectory

import django

from games.puzzles.rules.catalogue import catalogue
from scripts.check_puzzles.checks import faults_of


def main() -> int:
    from scripts.check_puzzles.responses import response_faults_of  # once Django is set up

    parser = argparse.ArgumentParser(prog="python -m scripts.check_puzzles", description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="ID", help="by default, all")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if unknown := sorted(set(options.ids) - catalogue().keys()):
        parser.error(f"no such puzzle: {', '.join(unknown)}")
    puzzles = [catalogue()[each] for each in options.ids or catalogue()]
    began, faulty = time.monotonic(), 0
    with ProcessPoolExecutor(options.processes) as pool:
        for puzzle, found in zip(puzzles, pool.map(faults_of, puzzles, chunksize=10), strict=True):
            faults = found or response_faults_of(puzzle)
            faulty += bool(faults)
            for fault in faults:
                print(f"{puzzle.id}: {fault}", flush=True)
    print(f"Checked {len(puzzles)} puzzles in {time.monotonic() - began:.0f} s: {faulty} faulty.")
    return 1 if faulty else 0


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="klondike_site.settings", KLONDIKE_DATA_DIR=data)
        django.setup()
        sys.exit(main())

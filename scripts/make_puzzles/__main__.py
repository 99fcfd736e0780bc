import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

from tqdm import tqdm

from games.puzzles.rules.catalogue import FILE, catalogue, write_puzzle
from scripts.make_puzzles.candidates import puzzles_from
from scripts.make_puzzles.selection import chosen

DEALS = range(1, 10_001)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.make_puzzles")
    parser.add_argument("--processes", type=int)
    with ProcessPoolExecutor(parser.parse_args().processes) as pool:
        games = tqdm(pool.map(puzzles_from, DEALS, chunksize=20), total=len(DEALS), disable=None)
        made = chosen(chain.from_iterable(games))
    puzzles = {puzzle.id: puzzle for puzzle in made} | dict(catalogue())  # released ones stay
    FILE.write_text("".join(f"{write_puzzle(puzzles[id])}\n" for id in sorted(puzzles)))
    counts = Counter(theme for puzzle in puzzles.values() for theme in puzzle.themes)
    print(len(puzzles), "puzzles:", ", ".join(f"{n} {theme}" for theme, n in counts.most_common()))


if __name__ == "__main__":
    main()

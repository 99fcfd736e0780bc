"""What the commands that read decks share: their options, the reading, and a line for each."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import webencodings
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.engine import (
    Deck,
    MalformedError,
    Move,
    Rules,
    Scoring,
    default_max_recycles,
    read_decks,
)
from games.engine.rules import DRAWS, MOST_RECYCLES
from games.models.solved import write_line


class DeckCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_file_argument(parser)
        parser.add_argument("--draw", type=int, choices=DRAWS, required=True)
        parser.add_argument("--scoring", type=str.lower, choices=list(Scoring), default="standard")
        parser.add_argument(
            "--max-recycles",
            type=int,
            choices=range(MOST_RECYCLES + 1),
            help="default: the usual limit for the scoring",
        )


def add_file_argument(parser: ArgumentParser) -> None:
    formats = "decks, digits, Solvitaire's JSON, PySol boards, or CSV with a deck column"
    parser.add_argument("file", nargs="?", default="-", help=f"{formats} (default: standard input)")


def rules_in(options: dict[str, Any]) -> Rules:
    draw, scoring, limit = options["draw"], Scoring(options["scoring"]), options["max_recycles"]
    return Rules(draw, scoring, default_max_recycles(draw, scoring) if limit is None else limit)


def decks_in(file: str) -> list[Deck]:
    """All are read before any is used, so that answers always line up with decks."""
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return read_decks(webencodings.decode(data, "utf-8")[0])  # or as a byte-order mark says
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
    except MalformedError as error:
        raise CommandError(str(error)) from error


def with_progress(decks: list[Deck]) -> Iterable[Deck]:
    return tqdm(decks, unit="deck", disable=None, leave=False)


def print_row(result: str, seconds: float, moves: Iterable[Move]) -> None:
    tqdm.write(f"{result}\t{seconds * 1000:.2f}\t{write_line(moves)}")
    sys.stdout.flush()

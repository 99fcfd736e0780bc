import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from django.core.management import BaseCommand, CommandError
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize
from tqdm import tqdm

from games.management.database import require_games_table
from games.models import Game
from games.modes.base import MODES
from games.protocol.exports import as_ndjson
from games.selectors.access import public_games
from games.workers.replaying import replay_all


class Command(BaseCommand):
    help = (
        "Writes every public game as NDJSON, oldest first: a replay a line, with its deck and log. "
        "The server may be running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="default: standard output")
        parser.add_argument("--kind", type=str.lower, choices=sorted(MODES))

    def handle(self, *args: Any, file: str, kind: str | None, **options: Any) -> None:
        require_games_table()
        games = public_games().filter(kind=kind) if kind else public_games()
        count, total = _write(games, sys.stdout.buffer) if file == "-" else _save(games, Path(file))
        self.stderr.write(f"Exported {count} game{pluralize(count)}.", style_func=str)
        if count < total:
            self.stderr.write(f"Left out as damaged: {total - count}. See `klondike verify`.")


def _save(games: QuerySet[Game], path: Path) -> tuple[int, int]:
    """The file appears only when it is whole."""
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    try:
        with TemporaryDirectory(dir=path.parent) as folder:
            with (part := Path(folder, path.name)).open("wb") as out:
                counts = _write(games, out)
            part.replace(path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
    return counts


def _write(games: QuerySet[Game], out: BinaryIO) -> tuple[int, int]:
    """How many were written, and of how many."""
    written, total = 0, games.count()
    with tqdm(total=total, unit="game", disable=None, leave=False) as progress:
        for lines in as_ndjson(games, replay=replay_all):
            out.write(lines)
            written += lines.count(b"\n")
            progress.update(written - progress.n)
    out.flush()
    return written, total

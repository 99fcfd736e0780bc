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
from games.models.game import ExportEntry
from games.models.mode import MODES
from games.overview.schemas.exports import as_ndjson
from games.overview.services import entries_after, extend_export, position_of
from games.play.queries.games import public_games
from games.play.rules.replaying import replay_all


class Command(BaseCommand):
    help = (
        "Writes every game as NDJSON, in the order that they became public: a replay a line, with "
        "its deck and log. The server may be running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", default="-", help="default: standard output")
        parser.add_argument("--kind", type=str.lower, choices=sorted(MODES))
        parser.add_argument("--after", metavar="ID", help="the last game of an earlier export")

    def handle(
        self, *args: Any, file: str, kind: str | None, after: str | None, **options: Any
    ) -> None:
        require_games_table()
        extend_export(None)
        position = 0 if after is None else position_of(after, None)
        if position is None:
            raise CommandError(f"No public game has the id {after!r}. Give an export's last `id`.")
        games = public_games().filter(kind=kind) if kind else public_games()
        entries = entries_after(position, games, None)
        count, total = (
            _write(entries, sys.stdout.buffer) if file == "-" else _save(entries, Path(file))
        )
        self.stderr.write(f"Exported {count} game{pluralize(count)}.", style_func=str)
        if count < total:
            self.stderr.write(f"Left out as damaged: {total - count}. See `klondike verify`.")


def _save(entries: QuerySet[ExportEntry], path: Path) -> tuple[int, int]:
    """The file appears only when it is whole."""
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    try:
        with TemporaryDirectory(dir=path.parent) as folder:
            with (part := Path(folder, path.name)).open("wb") as out:
                counts = _write(entries, out)
            part.replace(path)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
    return counts


def _write(entries: QuerySet[ExportEntry], out: BinaryIO) -> tuple[int, int]:
    """How many were written, and of how many."""
    written, total = 0, entries.count()
    with tqdm(total=total, unit="game", disable=None, leave=False) as progress:
        for lines in as_ndjson(entries, replay=replay_all):
            out.write(lines)
            written += lines.count(b"\n")
            progress.update(written - progress.n)
    out.flush()
    return written, total

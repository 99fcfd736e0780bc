from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.engine import WRITERS
from games.management.decks import add_file_argument, decks_in


class Command(BaseCommand):
    help = "Writes deals in another program's format, or in ours."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_file_argument(parser)
        parser.add_argument("--to", type=str.lower, choices=list(WRITERS), required=True)

    def handle(self, *args: Any, file: str, to: str, **options: Any) -> None:
        deals = [WRITERS[to](deck) for deck in decks_in(file)]
        self.stdout.write(("\n\n" if "\n" in deals[0] else "\n").join(deals))

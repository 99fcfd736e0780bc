from argparse import ArgumentParser
from time import perf_counter
from typing import Any

from django.core.management import CommandError

from games.engine import deal
from games.management.decks import DeckCommand, decks_in, print_row, rules_in, with_progress


class Command(DeckCommand):
    help = (
        "Decides deals. For each it prints winnable, unwinnable or unknown, "
        "the milliseconds taken and the winning moves, with tabs between."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seconds", type=float, default=10, help="a deck (default: 10)")
        parser.add_argument("--no-line", action="store_true", help="verdicts only: much faster")

    def handle(self, *args: Any, file: str, seconds: float, **options: Any) -> None:
        if not seconds > 0:
            raise CommandError("--seconds must be more than 0.")
        rules, decks = rules_in(options), decks_in(file)

        # Imported late, so that a mistake is reported without a wait for the compiler.
        from games.solver.solve import decide, solve, warm_up

        warm_up()
        for deck in with_progress(decks):
            started = perf_counter()
            job = deal(deck), rules, seconds
            verdict, line = (decide(*job), ()) if options["no_line"] else solve(*job)
            print_row(verdict, perf_counter() - started, line)

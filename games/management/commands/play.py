import sys
from argparse import ArgumentParser
from contextlib import redirect_stdout
from functools import partial
from pkgutil import resolve_name
from time import perf_counter
from typing import Any

from django.core.management import CommandError

from games.engine import Deck, Rules
from games.management.decks import DeckCommand, decks_in, print_row, rules_in, with_progress
from games.solver.referee import FoulError, Player, Record, refereed_game

_BUILT_IN = ("blind", "coach")


class Command(DeckCommand):
    help = (
        "Has a player play deals, seeing only what a person would. For each it prints "
        "won or lost, the milliseconds taken and the moves, with tabs between. A summary goes to "
        "standard error."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--player", required=True, help="blind, coach or module:function")
        parser.add_argument(
            "--compare", action="store_true", help="add blind's and coach's results to the summary"
        )

    def handle(self, *args: Any, file: str, player: str, compare: bool, **options: Any) -> None:
        rules, decks = rules_in(options), decks_in(file)
        rivals = [name for name in _BUILT_IN if compare and name != player]
        for name in (player, *rivals):
            record = _measure(_player_named(name), decks, rules, prints=name == player)
            self.stderr.write(f"{name}: {record}", style_func=str)


def _measure(player: Player, decks: list[Deck], rules: Rules, prints: bool) -> Record:
    record = Record(rules)
    for number, deck in enumerate(with_progress(decks), 1):
        started = perf_counter()
        try:
            with redirect_stdout(sys.stderr):  # a player's own prints must not spoil the table
                moves = player(deck, rules)
        except FoulError as error:
            raise CommandError(f"Deck {number}: the player's move was refused. {error}") from error
        seconds = perf_counter() - started
        is_won = record.add(deck, moves, seconds)
        if prints:
            print_row("won" if is_won else "lost", seconds, moves)
    return record


def _player_named(name: str) -> Player:
    """Ours are imported late and warmed up, so that no other player waits for the compiler."""
    if name == "blind":
        from games.solver import blind, solve

        solve.warm_up()
        return partial(blind.blind_game, seed=0)
    if name == "coach":
        from games.solver.coach import advice

        advice.warm_up()
        return advice.coach_game
    if ":" not in name:
        raise CommandError("--player must be blind, coach or module:function.")
    sys.path.insert(0, "")  # the current folder, as under `python -m`
    try:
        with redirect_stdout(sys.stderr):
            choose = resolve_name(name.replace(".py:", ":"))
    except (ImportError, AttributeError, ValueError) as error:
        raise CommandError(f"Cannot load {name}: {error}.") from error
    if not callable(choose):
        raise CommandError(f"{name} is not a function.")
    return partial(refereed_game, choose)

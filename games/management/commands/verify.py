from itertools import chain
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from games.common.paging import in_pages
from games.management.database import require_games_table
from games.models import Game, SharedTable
from games.play.queries.audit import differences
from games.races.queries import table_logs


class Command(BaseCommand):
    help = "Replays every stored log and compares it with the stored result."

    def handle(self, *args: Any, **options: Any) -> None:
        require_games_table()
        checked = wrong = 0
        for game in chain.from_iterable(in_pages(Game.objects.all(), 500)):
            checked += 1
            if found := differences(game):
                wrong += 1
                self.stdout.write(f"Game {game.public_id}: {'; '.join(found)}")
        wrong_tables = 0
        for table in chain.from_iterable(in_pages(SharedTable.objects.select_related("race"), 100)):
            if found := table_logs.differences(table):
                wrong_tables += 1
                self.stdout.write(f"Table {table.race.code}: {'; '.join(found)}")
        if wrong:
            raise CommandError(f"Games that differ from their logs: {wrong} of {checked}.")
        if wrong_tables:
            raise CommandError(f"Shared tables that differ from their logs: {wrong_tables}.")
        self.stdout.write(
            f"Checked {checked} game{pluralize(checked)}: every log gives its result."
        )

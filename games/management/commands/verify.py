from itertools import chain
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from games.common.paging import in_pages
from games.management.database import require_games_table
from games.models import Game
from games.play.queries.audit import differences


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
        if wrong:
            raise CommandError(f"Games that differ from their logs: {wrong} of {checked}.")
        self.stdout.write(
            f"Checked {checked} game{pluralize(checked)}: every log gives its result."
        )

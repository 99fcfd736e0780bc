from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def fill_in(apps: Any, schema_editor: Any) -> None:
    """A finished race is the first of its series, and a waiting rematch still starts by itself."""
    firsts = apps.get_model("games", "Seat").objects.filter(rank=1)
    tied = firsts.filter(race=OuterRef("race")).exclude(pk=OuterRef("pk"))
    firsts.filter(~Exists(tied)).update(won=True)
    races = apps.get_model("games", "Race").objects
    waiting = races.filter(rematch__isnull=False, rematch__starts_at=None)
    for first, rematch in list(waiting.values_list("pk", "rematch")):
        races.filter(pk=rematch).update(auto_start=True, first_game=first)


class Migration(migrations.Migration):
    """Apart from the new columns, since PostgreSQL cannot index a table with changes pending."""

    dependencies = [("games", "0034_series")]

    operations = [migrations.RunPython(fill_in, migrations.RunPython.noop)]

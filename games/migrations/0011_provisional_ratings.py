"""Marks the stored race ratings as provisional or not, and dates their last race. No rating changes."""

from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def mark_ratings(apps: Any, editor: Any) -> None:
    database = editor.connection.alias
    seats = apps.get_model("games", "Seat").objects.using(database)
    rated = seats.filter(mu_change__isnull=False, race__voided=False)
    standings = apps.get_model("games", "Standing").objects.using(database)
    rows = standings.filter(board__in=["ratings", "ratings:people"])
    for player in set(rows.values_list("player", flat=True)):
        own = rated.filter(player=player)
        ends = list(own.values_list("race__finished_at", flat=True))
        rivals = rated.filter(race__in=own.values("race")).exclude(pk__in=own)
        if ends:
            rows.filter(player=player).update(
                provisional=len(ends) < 10 or len(set(rivals.values_list("player"))) < 5,
                idle_at=max(ends) + timedelta(days=30),
            )

    for row in list(rows.filter(provisional=False, idle_at__gt=timezone.now())):
        row.pk, row.board = None, row.board.replace("ratings", "ratings:settled")
        row.save(using=database)


def drop_settled(apps: Any, editor: Any) -> None:
    standings = apps.get_model("games", "Standing").objects.using(editor.connection.alias)
    standings.filter(board__contains=":settled").delete()


def mark_flags(apps: Any, editor: Any) -> None:
    flags = apps.get_model("games", "Flag").objects.using(editor.connection.alias)
    flags.filter(reporter=None, note__startswith="Inhuman pace: ").update(cause="pace")


class Migration(migrations.Migration):
    dependencies = [("games", "0010_ladder")]

    operations = [
        migrations.RunPython(mark_ratings, drop_settled),
        migrations.RunPython(mark_flags, migrations.RunPython.noop),
    ]

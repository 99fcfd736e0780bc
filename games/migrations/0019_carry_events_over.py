"""Stored events allow programs and guests, as they did, and learn their winners and planned times."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from datetime import UTC, timedelta
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

from django.db import migrations


def allow_everyone(apps: Any, editor: Any) -> None:
    events = apps.get_model("games", "Event").objects.using(editor.connection.alias)
    events.update(allows_programs=True, allows_guests=True)


def merit(is_league: bool, home: int, score: int, ms: int) -> tuple[int, ...]:
    return (home, score, -ms) if is_league else (home, -ms if home == 52 else score)


def record_winners(apps: Any, editor: Any) -> None:
    """Or the first ruling on a finished event would be announced as a change of winner."""
    database = editor.connection.alias
    games = apps.get_model("games", "Game").objects.using(database)
    results = games.filter(ranked=True, voided=False, annulment=None)
    for event in apps.get_model("games", "Event").objects.using(database).filter(status="finished"):
        entrants = event.entrants.filter(player__is_active=True).exclude(state="removed")
        counted = results.filter(player__in=entrants.values("player"))
        earned = defaultdict(list)
        for round_ in event.rounds.all():
            rows = counted.filter(round=round_).values_list("player", "home", "score", "ms")
            merits = {row[0]: merit(event.format == "league", *row[1:]) for row in rows}
            order = sorted(merits.values())
            for player, own in merits.items():
                beaten = bisect_left(order, own)
                tied = bisect_right(order, own) - beaten - 1
                earned[player].append(Fraction(100 * beaten + 50 * tied + 100, len(order)))
        totals = {
            player: sum(sorted(points, reverse=True)[: event.best_of])
            for player, points in earned.items()
        }
        best = max(totals.values(), default=0)
        winners = [player for player, total in totals.items() if total == best]
        event.entrants.filter(player__in=winners).update(is_winner=True)


def mark_skipped_starts(apps: Any, editor: Any) -> None:
    """A coming repeat that a clock change has made late must not pass that on."""
    events = apps.get_model("games", "Event").objects.using(editor.connection.alias)
    for event in events.filter(sequel__status="scheduled").select_related("sequel"):
        zone, sequel = ZoneInfo(event.time_zone), event.sequel
        planned = event.starts_at.astimezone(zone) + timedelta(days=event.repeat)
        if (planned.astimezone(UTC), event.time_zone) == (sequel.starts_at, sequel.time_zone):
            late = sequel.starts_at.astimezone(zone) - planned  # on the wall clock
            events.filter(pk=sequel.pk).update(skipped_seconds=int(late.total_seconds()))


class Migration(migrations.Migration):
    dependencies = [("games", "0018_event_admission_and_kept_results")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (allow_everyone, record_winners, mark_skipped_starts)
    ]

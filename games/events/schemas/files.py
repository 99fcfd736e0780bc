"""An event as files: its standings for a spreadsheet, and its dates for a calendar."""

import csv
import io
from datetime import datetime, timedelta

import icalendar
from django.utils.translation import gettext

from games.common.paging import paced
from games.common.spreadsheet_text import as_text
from games.events.queries.standings import EventStandings
from games.events.rules import format_all_points
from games.models import Event


def standings_csv(standings: EventStandings, decimal_comma: bool = False) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents. Programs read the header,
    so it is not translated. Where the decimal mark is a comma, Excel expects semicolons."""
    text = io.StringIO()
    table = csv.writer(text, delimiter=";" if decimal_comma else ",")
    mark = "," if decimal_comma else "."
    rounds = [f"round {each.number}" for each in standings.rounds]
    table.writerow(["rank", "player", "points", *rounds, "note"])
    for row in paced(standings.rows):
        notes = [row.label, row.withdrawn and "withdrawn"]
        notes += [f"round {number} void" for number in row.void_rounds]
        points = format_all_points([row.points, *row.round_points], mark)
        table.writerow(
            [row.rank, as_text(row.name), *points, ", ".join(map(str, filter(None, notes)))]
        )
    return text.getvalue().encode("utf-8-sig")


def calendar_of(event: Event, url: str) -> bytes:
    """A calendar keeps an entry that a later file leaves out, so dropped rounds are cancelled."""
    is_cancelled = event.status == Event.Status.CANCELLED
    confirmed = 0 if is_cancelled else event.round_count if event.is_league else 1
    calendar = icalendar.Calendar(prodid="-//Klondike//Events//EN", version="2.0")
    for number, (title, start, end) in enumerate(_dates(event), 1):
        entry = icalendar.Event()
        fields = {
            "uid": f"{event.code}-{number}@klondike",
            "dtstamp": event.changed_at,
            # It grows with each change, so that a second import replaces the first.
            "sequence": max(0, int((event.changed_at - event.created_at).total_seconds())),
            "summary": title,
            "description": url,
            "url": url,
            "dtstart": start,
            "dtend": end,
            "transp": "TRANSPARENT" if event.is_league else "OPAQUE",
            "status": "CONFIRMED" if number <= confirmed else "CANCELLED",
        }
        for name, value in fields.items():
            entry.add(name, value)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _dates(event: Event) -> list[tuple[str, datetime, datetime]]:
    """One entry for a tournament, or one for each round of a league; then any dropped rounds."""
    count = max(event.most_rounds_planned, event.round_count if event.is_league else 0)
    rounds = [
        (
            gettext("%(event)s, round %(number)s") % {"event": event.name, "number": number},
            event.days_after_start((number - 1) * event.days),
            event.days_after_start(number * event.days),
        )
        for number in range(1, count + 1)
    ]
    if event.is_league:
        return rounds
    seconds = event.round_count * (event.seconds + event.break_seconds) - event.break_seconds
    ends_at = event.starts_at + timedelta(seconds=seconds)
    return [(event.local_name, event.starts_at, ends_at), *rounds[1:]]

"""An event as files: its standings for a spreadsheet, and its dates for a calendar."""

import csv
import io
import re
from datetime import datetime, timedelta

import icalendar
from django.utils.translation import gettext

from admission import giving_way
from games.formats import event_points
from games.models import Event
from games.selectors.event_standings import Count

# Where a spreadsheet would see a formula. In many locales it also starts a cell at a semicolon.
_FORMULA = re.compile(r"(?:^|(?<=;))(?=\s*[=+@-])")
# What it would turn into a number, a date or a truth value: 007, 1e5, 3-4, May-1, TRUE.
_MONTHS = "january february march april may june july august september october november december"
_MONTH = "|".join(f"{name}|{name[:3]}" for name in _MONTHS.split())
_VALUE = re.compile(rf"true|false|(?=.*\d)(?:[\d\W]|e|[ap]m|{_MONTH})+", re.IGNORECASE)


def standings_csv(count: Count) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles accents. Programs read the header,
    so it is not translated."""
    text = io.StringIO()
    table = csv.writer(text)
    rounds = [f"round {each.number}" for each in count.rounds]
    table.writerow(["rank", "player", "points", *rounds, "note"])
    for line in giving_way(count.lines):
        notes = [line.label, line.withdrawn and "withdrawn"]
        notes += [f"round {n} void" for n, p in enumerate(line.placings, 1) if p and not p.share]
        points = map(event_points, [line.points, *line.round_points])
        table.writerow(
            [line.rank, as_text(line.name), *points, ", ".join(map(str, filter(None, notes)))]
        )
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """With an apostrophe in front of whatever a spreadsheet would not leave as it is."""
    guarded = _FORMULA.sub("'", name)
    return f"'{name}" if guarded == name and _VALUE.fullmatch(name) else guarded


def calendar_of(event: Event, url: str) -> bytes:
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
            "status": "CANCELLED" if event.status == Event.Status.CANCELLED else "CONFIRMED",
        }
        for name, value in fields.items():
            entry.add(name, value)
        calendar.add_component(entry)
    return bytes(calendar.to_ical())


def _dates(event: Event) -> list[tuple[str, datetime, datetime]]:
    """A tournament at its longest, or each of a league's rounds."""
    if not event.is_league:
        seconds = event.round_count * (event.seconds + event.break_seconds) - event.break_seconds
        return [(event.name, event.starts_at, event.starts_at + timedelta(seconds=seconds))]
    return [
        (
            gettext("%(event)s, round %(number)s") % {"event": event.name, "number": number},
            event.days_after_start((number - 1) * event.days),
            event.days_after_start(number * event.days),
        )
        for number in range(1, event.round_count + 1)
    ]

"""Creates the largest events that the site accepts, directly in the database. It runs in the site's
shell. The results are made up, and their games have no logs."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from benchmarks.bursts.stage import players
from games.engine import Rules, format_deck, numbered
from games.events.services.clock import advance
from games.models import Club, Entrant, Event, Game, Membership, Role, Round
from games.models.club import new_key
from games.models.event import MOST_ENTRANTS, MOST_ROUNDS

_CHANCE = "((entrant.id * 7919 + round.id) * (round.id * 31 + entrant.id) / 7)"
_RESULT = {
    "public_id": "CAST(1000000000000000000 + round.id * 100000000 + entrant.id AS text) || 'e'",
    "player_id": "entrant.player_id",
    "round_id": "round.id",
    "ranked": "TRUE",
    "status": f"CASE WHEN {_CHANCE} % 5 < 2 THEN 'won' ELSE 'lost' END",
    "home": f"CASE WHEN {_CHANCE} % 5 < 2 THEN 52 ELSE {_CHANCE} % 31 END",
    "score": f"5 * ({_CHANCE} % 149)",
    "ms": f"60000 + {_CHANCE} % 539999",
}


def large_event(
    kind: str = "league",
    ended: bool = False,
    in_club: bool = False,
    rounds: int = MOST_ROUNDS,
    entrants: int = MOST_ENTRANTS,
) -> dict[str, Any]:
    """Nearly every entrant has played every round. Unless the event has `ended`, its last round is
    open, and the first 100 entrants have yet to begin it.

    Returns its `code`, its `wall` key, its `club`'s slug, and the entrants' `sessions`. The first
    of those is the organiser's.
    """
    with transaction.atomic():
        sessions = players(entrants)
        people = list(Player.objects.order_by("-pk")[: len(sessions)])[::-1]
        club = _club_of(people) if in_club else None
        event = _event(kind, people[0], club, rounds)
        Entrant.objects.bulk_create(
            Entrant(event=event, player=each, name_key=each.username) for each in people
        )
        _open_rounds(event, ended)
        _play(event, people[0], ended)
    advance(event.pk)  # which ends the rounds that have closed
    slug = club.slug if club else None
    return {"code": event.code, "wall": event.wall_key, "club": slug, "sessions": sessions}


def _club_of(people: list[Player]) -> Club:
    club = Club.objects.create(name="Everyone", slug=f"everyone-{secrets.token_hex(4)}")
    Membership.objects.bulk_create(
        Membership(club=club, player=each, role=Role.MEMBER if number else Role.OWNER)
        for number, each in enumerate(people)
    )
    return club


def _event(kind: str, maker: Player, club: Club | None, rounds: int) -> Event:
    now = timezone.now()
    event = Event(name="The largest", format=kind, maker=maker, club=club, wall_key=new_key())
    event.rules, event.status, event.is_announced = Rules(), Event.Status.RUNNING, True
    event.round_count = event.rounds_opened = rounds
    event.best_of = max(1, rounds * 5 // 6)
    event.starts_at, event.due_at = now - timedelta(days=rounds), now
    event.save()
    return event


def _open_rounds(event: Event, ended: bool) -> None:
    for number in range(1, event.round_count + 1):
        is_open = number == event.round_count and not ended
        closes_at = event.days_after_start(number + is_open)
        event.rounds.create(
            number=number,
            deck=format_deck(numbered(number)),
            salt=secrets.token_hex(16),
            difficulty="easy",
            opens_at=event.days_after_start(number - 1),
            closes_at=closes_at,
            clocks_by=closes_at,
            secret_until=closes_at,
        )


def _play(event: Event, anyone: Player, ended: bool) -> None:
    """Copies one game in SQL. A few miss each round, so that the rounds differ in size."""
    model = Game(player=anyone, kind="event", source="event", deck=format_deck(numbered(1)))
    model.rules, model.score, model.ended_at = event.rules, 0, event.starts_at
    model.save()
    names = [field.attname for field in Game._meta.concrete_fields if not field.primary_key]
    columns = {name: f"game.{name}" for name in names} | _RESULT
    last_to_come = 0 if ended else event.entrants.earliest("pk").pk + 99
    with connection.cursor() as cursor:
        cursor.execute(f"""
            INSERT INTO {Game._meta.db_table} ({", ".join(columns)})
            SELECT {", ".join(columns.values())}
            FROM {Game._meta.db_table} game
            CROSS JOIN {Round._meta.db_table} round CROSS JOIN {Entrant._meta.db_table} entrant
            WHERE game.id = {model.pk} AND round.event_id = {event.pk}
                AND entrant.event_id = {event.pk} AND {_CHANCE} % 1009 >= round.number % 31
                AND (round.number < {event.round_count} OR entrant.id > {last_to_come})
        """)
    model.delete()

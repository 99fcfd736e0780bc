"""Makes the largest changes that one request or chore can set off, and prints the CPU time of each
one's longest transaction. It runs in the site's shell, on SQLite."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import thread_time
from typing import Any
from unittest.mock import patch

from allauth.account.adapter import get_adapter
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection, connections
from django.test import RequestFactory
from django.utils import timezone

from accounts.authentication import Caller
from accounts.models import Player
from accounts.services import create_guest, delete_player
from benchmarks.bursts.stage import veteran
from benchmarks.large_events import large_event
from games.clubs.services import clubs
from games.events.services import dealing, entries, plans, rulings
from games.events.services.clock import advance
from games.models import Club, Entrant, Event, Game, Notification, Race, Relation, Role, Seat
from games.models.event import MOST_ENTERED
from games.moderation.services.rulings import set_banned, take_name_away
from games.overview.services import extend_export
from games.rankings.services import standings
from games.rankings.services.voiding import set_voided
from games.social.services.notifications import notify_crowd

HISTORY = 10_000
_WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")


def measure_all() -> None:
    print(f"{'longest, ms':>11} {'its queries':>11} {'transactions':>12} {'in all, ms':>10}")
    operator = Player.objects.create_superuser("root")
    event = Event.objects.get(code=large_event(in_club=True)["code"])
    event.get_absolute_url()  # which imports every view, as a server does when it starts
    _run_a_league(event, operator)
    _run_a_club(Club.objects.get())
    _rule_on_a_veteran(operator)


def _run_a_league(event: Event, operator: Player) -> None:
    people = list(Player.objects.filter(entries__event=event).order_by("pk")[:40])
    with _measured("a round is dealt to 40"):
        dealing.deal_to(event.pk, event.round_count, [Caller(each, False) for each in people])
    Game.objects.filter(status="playing").delete()
    event.entrants.latest("pk").delete()
    Event.objects.update(allows_guests=True, club=None)
    guest = create_guest()
    with _measured("a guest joins 2,000 under a name"):
        entries.join(event, guest, "Somebody")
    Event.objects.update(club=event.club, due_at=timezone.now())
    event.rounds.filter(ended_at=None).update(closes_at=timezone.now())
    with _measured("the last round ends, and 2,000 are told"):
        advance(event.pk)
    winner = event.entrants.get(is_winner=True)
    assert winner.player
    with _measured("an organiser voids a result"):
        rulings.void(event, 1, winner.pk, operator, "Helped")
    with _measured("the winner is banned, and 2,000 are told"):
        set_banned(winner.player, operator, "Rude", banned=True)
    with _measured("a player of 60 rounds is deleted"):
        delete_player(people[1])


def _run_a_club(club: Club) -> None:
    owner, *_, member = club.memberships.order_by("pk")
    plan = {"name": "Next", "starts_at": timezone.now() + timedelta(days=9)}
    coming = Event.objects.bulk_create(
        Event(club=club, draw=1, scoring="standard", rules_version=1, **plan)
        for _ in range(MOST_ENTERED)
    )
    everyone = Player.objects.filter(memberships__club=club)
    Entrant.objects.bulk_create(Entrant(event=coming[0], player=each) for each in everyone)
    Entrant.objects.bulk_create(Entrant(event=each, player=member.player) for each in coming[1:])
    with _measured("an event of 2,000 is moved"):
        plans.edit(coming[0], {"starts_at": timezone.now() + timedelta(days=8)})
    with _measured("a club with 100 coming events changes its time zone"):
        clubs.change_club(owner, {"time_zone": "Europe/Paris", "needs_approval": True})
    with _measured("a member who entered them all leaves"):
        clubs.leave(club.slug, member.player)
    club.memberships.filter(role=Role.MEMBER).update(role=Role.ORGANISER)
    with _measured("someone asks to join, and 2,000 organisers are told"):
        clubs.join(club, member.player)
    for _ in range(30):
        notify_crowd(everyone, Notification.Kind.ROUND_OPEN, "/", club=club)
    with _measured("the club is deleted, with its league"):
        clubs.disband(owner)


def _rule_on_a_veteran(operator: Player) -> None:
    veteran(HISTORY, is_guest=True)
    guest, player = Player.objects.latest("pk"), Player.objects.create_user("veteran")
    request: Any = RequestFactory().post("/")
    request.guest, request.session = guest, SessionStore()
    with _measured("a guest with 10,000 games logs in"):
        get_adapter().login(request, player)
    player.games.update(ranked=True)
    standings.rebuild(player)
    for banned in (True, False):
        with _measured(f"a player with 10,000 games is {'banned' if banned else 'let back'}"):
            set_banned(player, operator, "Rude", banned=banned)
    with _measured("one of their results is voided"):
        set_voided(player.games.filter(status="won").latest("pk"), operator, "Bot", voided=True)
    with _measured("their name is taken away"):
        take_name_away(player, operator, "Rude")
    extend_export(player)
    options = {"draw": 1, "scoring": "standard", "rules_version": 1}
    times = dict.fromkeys(("starts_at", "finished_at"), timezone.now())
    races = Race.objects.bulk_create(Race(code=n, **options, **times) for n in range(HISTORY))
    Seat.objects.bulk_create(Seat(race=race, player=player) for race in races)
    followers = Player.objects.bulk_create(Player(username=f"fan{n}") for n in range(HISTORY))
    Relation.objects.bulk_create(Relation(player=f, other=player, kind="follow") for f in followers)
    with _measured("they are deleted, with 10,000 races and followers"):
        delete_player(player)


@contextmanager
def _measured(name: str) -> Iterator[None]:
    holds: list[tuple[float, int]] = []  # each transaction's seconds and queries
    gc.collect()  # or the staging's garbage would be collected at the change's cost
    first = began = thread_time()
    queries, commit = 0, connection.commit

    def note_query(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        nonlocal began, queries
        queries += 1
        if connection.connection.in_transaction or not sql.lstrip().startswith(_WRITES):
            return execute(sql, *arguments)
        began, queries = thread_time(), 1
        result = execute(sql, *arguments)
        holds.append((thread_time() - began, 1))
        return result

    def note_commit() -> None:
        commit()
        holds[-1] = thread_time() - began, queries

    watching_commits = patch.object(connections["default"], "commit", note_commit)
    with watching_commits, connection.execute_wrapper(note_query):
        yield
    (seconds, count), in_all = max(holds), thread_time() - first
    print(f"{1000 * seconds:11.1f} {count:11} {len(holds):12} {1000 * in_all:10.0f}  {name}")

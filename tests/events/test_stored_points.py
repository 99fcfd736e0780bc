"""Ended rounds' points are stored and shared, and still equal a full recount after any change."""

import gzip
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from fractions import Fraction

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import Player
from accounts.services import delete_player
from accounts.signals import guest_logging_in
from benchmarks.large_events import large_event
from games.common.sharing import SharedAnswers
from games.events.queries import points, standings
from games.events.queries.standings import standings_of
from games.events.rules import merit
from games.events.services import entries, plans, rulings
from games.events.services.changes import mark_results_changed
from games.events.services.clock import advance
from games.models import Event, Game, KeptResult, Round, RoundPoints
from games.moderation.services.rulings import set_banned, take_name_away
from games.rankings.services.voiding import set_voided
from tests.client import Api


@pytest.fixture(autouse=True)
def _every_event_is_large(clock, monkeypatch):
    monkeypatch.setattr(standings, "_LARGEST_UNCACHED", 0)


@pytest.fixture
def root():
    return Player.objects.create_superuser("root")


def new_event(kind="league", ended=False, entrants=8):
    large_event(kind, ended, rounds=5, entrants=entrants)
    return Event.objects.get()


def recount(event):
    """By the rules as the docs give them, from the games alone."""
    entrants = event.entrants.exclude(state="removed").select_related("player")
    counted = [each for each in entrants if each.player is None or each.player.is_active]
    games = Game.objects.filter(ranked=True, voided=False, annulment=None)
    results = {(each.round_id, "player", each.player_id): each for each in games}
    kept = KeptResult.objects.filter(voided=False, void_reason=None)
    results |= {(each.round_id, "former", each.entrant_id): each for each in kept}
    earned = {each: [] for each in counted}
    for round_ in event.rounds.all():
        keys = {e: ("player", e.player_id) if e.player else ("former", e.pk) for e in counted}
        found = {e: result for e in counted if (result := results.get((round_.pk, *keys[e])))}
        merits = {e: merit(event.is_league, r.home, r.score, r.ms) for e, r in found.items()}
        for each in counted:
            others = [m for e, m in merits.items() if e != each and each in merits]
            halves = sum(2 * (m < merits[each]) + (m == merits[each]) for m in others)
            earned[each].append(Fraction(50 * halves + 100, len(merits)) if each in merits else 0)
    totals = {e: sum(sorted(own, reverse=True)[: event.best_of]) for e, own in earned.items()}
    ranks = {e: 1 + sum(other > own for other in totals.values()) for e, own in totals.items()}
    return sorted(
        (ranks[e], e.pk, str(e), float(totals[e]), list(map(float, earned[e]))) for e in counted
    )


def shown(event):
    event.refresh_from_db()
    rows = standings_of(event).rows
    return [(row.rank, row.entrant, row.name, row.points, row.round_points) for row in rows]


def changes(event, root, chance):
    """All that can happen now to one entrant, who is chosen at random."""
    entrant = chance.choice(list(event.entrants.order_by("pk")))
    player, is_removed = entrant.player, entrant.state == "removed"
    results = player.games.filter(ranked=True) if player else entrant.kept_results
    yield lambda: rulings.set_removed(event, entrant.pk, not is_removed)
    if results := list(results.order_by("pk")):
        result = chance.choice(results)
        yield lambda: rulings.void(event, result.round.number, entrant.pk, root, "Helped")
        yield lambda: [rulings.restore(event, r.round.number, entrant.pk) for r in results]
        if player:
            yield lambda: set_voided(result, root, "A program", voided=True)
            yield lambda: [set_voided(each, root, "Sorry", voided=False) for each in results]
    if player:
        # Not root, who would become an entrant, and as the only superuser cannot be deleted.
        others = Player.objects.exclude(pk__in=[player.pk, root.pk])
        account = chance.choice(list(others.order_by("pk")))
        yield lambda: set_banned(player, root, "Rude", banned=player.is_active)
        yield lambda: take_name_away(player, root, "Rude")
        yield lambda: entries.leave(Event.objects.all(), player)
        yield lambda: delete_player(player)
        if player.is_active and account.is_active:
            yield lambda: guest_logging_in.send(Player, guest=player, account=account)


def stop(event):
    plans.stop(event)
    Round.objects.filter(ended_at=None).update(closes_at=timezone.now())
    advance(event.pk)


@pytest.mark.parametrize(("seed", "kind"), [(1, "league"), (2, "tournament"), (3, "league")])
@pytest.mark.slow
def test_any_changes_leave_what_a_full_recount_gives(clock, root, seed, kind):
    chance, event = random.Random(seed), new_event(kind, ended=True)
    for game in Game.objects.order_by("pk"):  # with many ties and absences
        values = {"home": chance.randrange(3), "score": 0, "ms": 1, "status": "lost"}
        Game.objects.filter(pk=game.pk).update(**values) if chance.random() < 0.7 else game.delete()
    # As an earlier release stored it, and with its last round still open.
    mark_results_changed(event.rounds.all())
    Event.objects.update(status="running", ended_at=None, round_count=6, best_of=seed + 1)
    event.rounds.filter(number=5).update(ended_at=None, closes_at=timezone.now() + timedelta(1))
    for step in range(30):
        found, expected = shown(event), recount(event)
        assert found == expected, step
        if event.ended_at:
            winners = {pk for rank, pk, _, total, _ in expected if rank == 1 and total}
            assert {each.pk for each in event.entrants.filter(is_winner=True)} == winners
        clock.shift(timedelta(seconds=1))
        stop(event) if step == 20 else chance.choice(list(changes(event, root, chance)))()
    assert event.status == "finished"


def test_an_account_takes_over_a_guests_stored_rounds(clock):
    event = new_event()
    guest, account = (each.player for each in event.entrants.order_by("pk")[:2])
    account.games.filter(round__number=2).delete()
    mark_results_changed(event.rounds.all())
    before = shown(event)
    clock.shift(timedelta(seconds=1))
    guest_logging_in.send(Player, guest=guest, account=account)
    assert before != shown(event) == recount(event)


def test_a_count_that_a_void_overtakes_is_not_stored(clock, root, monkeypatch):
    event, count = new_event(), points.placings_in
    RoundPoints.objects.filter(round__number=1).delete()

    def count_and_then_void(*arguments):
        found = count(*arguments)
        monkeypatch.setattr(points, "placings_in", count)
        clock.shift(timedelta(seconds=1))
        set_voided(Game.objects.filter(round__number=1).first(), root, "A program", voided=True)
        return found

    monkeypatch.setattr(points, "placings_in", count_and_then_void)
    assert shown(event) != recount(event)
    assert shown(event) == recount(event)


def test_only_the_latest_round_is_counted_and_never_in_a_transaction(clock, root, monkeypatch):
    counted, count = [], standings.placings_in

    def note(round_, *arguments):
        counted.append((round_.number, connection.in_atomic_block))
        return count(round_, *arguments)

    event = new_event()
    for module in (points, standings):
        monkeypatch.setattr(module, "placings_in", note)
    stop(event)
    clock.shift(timedelta(seconds=1))
    winners = event.entrants.filter(is_winner=True)  # the made-up results may tie
    winner = winners.earliest("pk")
    set_banned(winner.player, root, "Rude", banned=True)
    assert winners.earliest("pk") != winner
    assert set(counted) == {(5, False)}


def test_a_csv_is_made_and_compressed_once(monkeypatch):
    path, client = f"/api/v1/events/{new_event(ended=True).code}/standings.csv", Api().client
    plain = client.get(path).content
    monkeypatch.delattr("games.events.api.standings_csv")
    assert gzip.decompress(client.get(path, headers={"Accept-Encoding": "gzip"}).content) == plain


def test_those_who_ask_at_once_share_one_answer():
    answers, asking = SharedAnswers(most_kept=2), threading.Barrier(30)

    def ask(_):
        asking.wait()
        return answers.get("a", lambda: threading.Event().wait(0.1) or object())

    with ThreadPoolExecutor(30) as threads:
        [first] = set(threads.map(ask, range(30)))
    assert answers.get("a", object) is first
    assert (second := answers.get("a", object, version=2)) is not first
    assert answers.get("b", object, seconds=0) is not answers.get("b", object)
    answers.get("c", object)
    assert answers.get("a", object, version=2) is not second  # the oldest of three

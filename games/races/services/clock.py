"""Starts and ends races by the clock. This is idempotent, and any process may do it."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.common.background import Chore, earliest, server_was_behind
from games.common.batches import in_batches
from games.common.errors import DATABASE_AWAY, isolated
from games.engine import Rules, Table, format_deck
from games.models import Game, Kind, Race, Seat, SharedTable, Source
from games.models.game import new_salt
from games.models.race import COUNTDOWN, LONGEST_WAIT, new_code
from games.play.services.deals import Deal, start_game
from games.play.services.endings import end_overdue
from games.play.services.winnable import winnable_deal
from games.races.queries.races import race_by_code
from games.races.services.results import finish_those_done
from games.races.services.seats import announce, announce_rematch
from games.races.services.table_bots import bot_player
from games.solver.verdicts import Difficulty

STARTED_AT_ONCE = 8
_EXTRA_HOLD, _LONGEST_HOLD = timedelta(seconds=20), timedelta(minutes=2)


def new_race(rules: Rules, **fields: object) -> Race:
    race = Race(**fields)
    race.rules = rules
    while True:
        race.code = new_code()
        try:
            with transaction.atomic():
                race.save()
        except IntegrityError:
            if not Race.objects.filter(code=race.code).exists():
                raise
        else:
            return race


def race_deal(rules: Rules) -> Deal:
    """A race is a contest of speed, so it gets a deal that a person can win unaided, where the
    options leave enough of those. It may wait for the solver: call it outside any transaction."""
    difficulty = Difficulty.EASY if rules.max_recycles is None else None
    needs_line = False  # a race has no hints
    return winnable_deal(rules, difficulty, needs_line)


def room_deal(rules: Rules, chosen_difficulty: str) -> Deal:
    """It may wait, as `race_deal` does."""
    if not chosen_difficulty:
        return race_deal(rules)
    needs_line = False
    return winnable_deal(rules, Difficulty(chosen_difficulty), needs_line)


def set_countdown(race: Race, deal: Deal) -> None:
    """A quick match begins without warning, so its start is held until both players arrive.
    The caller saves the race."""
    now = timezone.now()
    race.deck = "" if race.is_shared else format_deck(deal.deck)
    race.difficulty = deal.difficulty
    race.starts_at = race.due_at = now + COUNTDOWN
    if race.kind == Race.Kind.QUICK:
        race.call_off_at = race.due_at = now + LONGEST_WAIT


def begin_countdown(race: Race, *deals: Deal) -> None:
    set_countdown(race, deals[0])
    if race.is_shared:
        for seat, deal in zip(race.seats.order_by("pk"), deals, strict=True):
            seat.deck = format_deck(deal.deck)
            seat.save(update_fields=["deck"])
    if race.call_off_at:
        race.seats.update(is_away=True)
    race.save()
    announce(race)
    announce_rematch(race)


def call_off(race: Race) -> None:
    """Ends a held race, under its lock, with no game dealt and nobody rated."""
    race.finished_at, race.rated = timezone.now(), False
    race.call_off_at = race.due_at = None
    race.save()
    announce(race)


def current_race(code: str) -> Race:
    """The race, once it has been started or ended if that is due."""
    race = race_by_code(code)
    if race.due_at and race.due_at <= timezone.now():
        advance(race.pk)
        race.refresh_from_db()
    return race


def start_due_races() -> datetime | None:
    for race_ids in in_batches(_ids_due(is_dealt=False), STARTED_AT_ONCE):
        start_if_due(race_ids)
    return earliest(Race.objects.filter(is_dealt=False))


race_starter = Chore("race starter", start_due_races)


def end_due_races() -> datetime | None:
    for race_ids in in_batches(_ids_due(is_dealt=True), most=4):
        for race_id in race_ids:
            with isolated(f"race {race_id}"):
                _end(race_id)
    return earliest(Race.objects.filter(is_dealt=True))


def advance(race_id: int) -> None:
    if _due().filter(pk=race_id, is_dealt=False).exists():
        _start([race_id])
    if _due().filter(pk=race_id, is_dealt=True).exists():
        _end(race_id)


def start_if_due(race_ids: Collection[int]) -> None:
    """In one transaction, or one race at a time if some race makes that fail."""
    try:
        _start(race_ids)
    except DATABASE_AWAY:
        raise
    except Exception:
        for race_id in race_ids:
            with isolated(f"race {race_id}"):
                _start([race_id])


def _due() -> QuerySet[Race]:
    return Race.objects.filter(due_at__lte=timezone.now())


def _ids_due(is_dealt: bool) -> list[int]:
    return list(_due().filter(is_dealt=is_dealt).order_by("due_at").values_list("pk", flat=True))


def _end(race_id: int) -> None:
    end_overdue(Game.objects.filter(race=race_id))
    finish_those_done([race_id])


@transaction.atomic
def _start(race_ids: Collection[int]) -> None:
    """Deals the races that are due, or calls off those that are still held."""
    due = _due().filter(pk__in=race_ids, is_dealt=False)
    starting = []
    for race in due.select_for_update(no_key=True).order_by("pk"):
        if race.call_off_at and race.via_api:
            # A program waits for `running`, so it gets its race even if its rival never comes.
            race.starts_at, race.call_off_at = timezone.now(), None
        if race.call_off_at and _is_delayed_by_server(race):
            race.call_off_at = race.due_at = timezone.now() + _EXTRA_HOLD
            race.save(update_fields=["call_off_at", "due_at"])
            announce(race)
        elif race.call_off_at:
            call_off(race)
        else:
            starting.append(race)
    if starting:
        _deal(starting)


def _is_delayed_by_server(race: Race) -> bool:
    """In a crowd or after a restart, an absent player may be queued, or about to retry."""
    is_recent = race.starts_at is not None and timezone.now() < race.starts_at + _LONGEST_HOLD
    return is_recent and server_was_behind(_EXTRA_HOLD.total_seconds())


def _deal(races: Sequence[Race]) -> None:
    people = Seat.objects.filter(game=None, track__isnull=True, player__isnull=False)
    seats = list(people.filter(race__in=races).order_by("pk"))
    for race in races:
        salt = new_salt()
        for seat in (seat for seat in seats if seat.race_id == race.pk):
            seat.race = race
            seat.game = game_for(seat, new_salt() if race.is_shared else salt)
            seat.save(update_fields=["game"])
        if race.is_shared:
            _lay_table(race)
        race.is_dealt, race.due_at = True, race.ends_at
        race.save(update_fields=["is_dealt", "due_at", "starts_at", "call_off_at"])
        announce(race)


def _lay_table(race: Race) -> None:
    game_ids = list(race.seats.order_by("pk").values_list("game", flat=True))
    table = Table.start(len(game_ids), is_team=race.is_team)
    for seat, game_id in enumerate(game_ids):
        if game_id is None:  # its account was deleted during the countdown
            table = table.without(seat)
    row = SharedTable(race=race, game_ids=game_ids)
    row.position = table
    row.save(force_insert=True)
    bot_player.wake_on_commit()


def game_for(seat: Seat, salt: str) -> Game:
    race = seat.race
    assert seat.player_id is not None
    if race.is_shared:
        game = Game(player_id=seat.player_id, kind=Kind.SHARED, race=race, salt=salt)
        deal = Deal(Source.SHARED, tuple(seat.deck.split()), None, race.difficulty)
        return start_game(game, race.seat_rules, deal)
    source = Source.PRACTICE if race.kind == Race.Kind.RECORDING else Source.RACE
    deal = Deal(source, tuple(race.deck.split()), None, race.difficulty)
    game = Game(player_id=seat.player_id, kind=Kind.RACE, race=race, salt=salt)
    return start_game(game, race.rules, deal)

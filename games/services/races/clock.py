"""Starts and ends races by the clock. This is idempotent, and any process may do it."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.engine import Rules, format_deck
from games.errors import isolated
from games.models import Game, Kind, Race, Seat, Source
from games.models.game import new_salt
from games.models.race import COUNTDOWN, LONGEST_WAIT, new_code
from games.selectors.races import race_coded
from games.services.deals import Deal, start_game
from games.services.play import end_overdue
from games.services.races.results import announce, announce_rematch, finish_if_done
from games.services.winnable import winnable_deal
from games.solver.verdicts import Difficulty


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
    return winnable_deal(rules, Difficulty.EASY if rules.max_recycles is None else None)


def begin_countdown(race: Race, deal: Deal) -> None:
    """Nobody chose the moment of a quick match, so its start is held until all have arrived."""
    now = timezone.now()
    race.deck, race.difficulty = format_deck(deal.deck), deal.difficulty
    race.starts_at = race.due_at = now + COUNTDOWN
    if race.kind == Race.Kind.QUICK:
        race.seats.update(is_away=True)
        race.call_off_at = race.due_at = now + LONGEST_WAIT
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
    race = race_coded(code)
    if race.due_at and race.due_at <= timezone.now():
        advance(race.pk)
        race.refresh_from_db()
    return race


def advance_due_races() -> None:
    for race_id in Race.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True):
        with isolated(f"race {race_id}"):
            advance(race_id)


def advance(race_id: int) -> None:
    with transaction.atomic():
        due = Race.objects.select_for_update(no_key=True).filter(due_at__lte=timezone.now())
        race = due.filter(pk=race_id).first()
        if race is None:
            return
        if race.call_off_at and race.via_api:
            # A program waits for `running`, so it gets its race even if its rival never comes.
            race.starts_at, race.call_off_at = timezone.now(), None
            race.save(update_fields=["starts_at", "call_off_at"])
        if race.call_off_at:
            call_off(race)
        elif not race.is_dealt:
            _deal(race)
    if race.ends_at and race.ends_at <= timezone.now():
        end_overdue(Game.objects.filter(race=race))
        finish_if_done(race_id)


def _deal(race: Race) -> None:
    salt = new_salt()
    for seat in race.seats.filter(game=None, track__isnull=True).exclude(player=None):
        seat.game = game_for(seat, salt)
        seat.save(update_fields=["game"])
    race.is_dealt, race.due_at = True, race.ends_at
    race.save(update_fields=["is_dealt", "due_at"])
    announce(race)


def game_for(seat: Seat, salt: str) -> Game:
    race = seat.race
    assert seat.player is not None
    source = Source.PRACTICE if race.kind == Race.Kind.RECORDING else Source.RACE
    deal = Deal(source, tuple(race.deck.split()), None, race.difficulty)
    game = Game(player=seat.player, kind=Kind.RACE, race=race, salt=salt)
    return start_game(game, race.rules, deal)

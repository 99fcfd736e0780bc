"""Unrated races against a bot, or against the recording of a finished game.

To survive a double click, a caller may pass `reusable`, a filter on races. If it selects a race of
the player's against the same rival, that race is returned and no new one is created.
"""

import random

from django.db import transaction
from django.db.models import Q

from accounts.models import Player
from games.common.errors import NotFoundError
from games.common.solver_pool import searches
from games.engine import Rules
from games.models import Game, Race, Seat, Source
from games.models.race import LONGEST_SECONDS, USUAL_SECONDS
from games.play.queries.long_logs import run_by_length, stored_game
from games.play.queries.states import first_undamaged, snapshot
from games.play.services import bots
from games.play.services.deals import Deal
from games.races.queries.history import require_raceable
from games.races.queries.recordings import recordings_for
from games.races.reasons import RaceReason
from games.races.rules.tracks import track_of
from games.races.services import bot_seats, series
from games.races.services.clock import begin_countdown, new_race, race_deal
from games.races.services.seats import existing_race, locked, seat_of, take_seat
from games.solver.verdicts import Difficulty

_LONGEST_MS = LONGEST_SECONDS * 1000


def race_a_bot(
    player: Player,
    rules: Rules,
    seconds: int,
    level: Difficulty,
    nickname: str,
    reusable: Q | None = None,
) -> Race:
    bot = bot_seats.bot_of_level(level)
    searches.spend(player.pk)
    deal = race_deal(rules)
    moves = bots.moves_for(deal.deck, rules, bots.STRENGTHS[level].effort)
    with transaction.atomic():
        old = existing_race(player, reusable & Q(kind=Race.Kind.BOT)) if reusable else None
        if old and (old.rules, old.seconds) == (rules, seconds) and _stand_in(old).player == bot:
            return old
        race = new_race(rules, kind=Race.Kind.BOT, seconds=seconds)
        take_seat(race, player, nickname, is_host=True)
        seat = bot_seats.seat_bot(race, bot, level)
        begin_countdown(race, deal)
        bot_seats.play_ahead(seat, moves)
    return race


def race_a_recording(
    player: Player, recording: Game, nickname: str, reusable: Q | None = None
) -> Race:
    """Takes a challenge."""
    raced_in = Seat.objects.filter(game=recording, track__isnull=False).values("race")
    matching = reusable & Q(pk__in=raced_in) if reusable else None
    return _race_against(player, recording, nickname, matching, is_random=False)


def race_any_recording(player: Player, draw: int, nickname: str, reusable: Q | None = None) -> Race:
    matching = reusable & Q(recording_is_random=True, draw=draw) if reusable else None
    if matching:  # first, since no other recording may be left
        with transaction.atomic():
            if old := existing_race(player, matching):
                return old
    return _race_against(player, recording_for(player, draw), nickname, matching, is_random=True)


def rematch(race: Race, player: Player) -> Race:
    """The same bot on a new deal, the same challenge again, or another recording. Asking again
    gives the same rematch, until that is over."""
    nickname, rival = seat_of(race, player).nickname, _stand_in(race)
    reusable = Q(pk__gt=race.pk, finished_at=None)
    if race.kind == Race.Kind.BOT:
        level = Difficulty(rival.level)
        again = race_a_bot(player, race.rules, race.seconds, level, nickname, reusable)
        with locked(again) as again:
            if not again.is_dealt:
                series.carry_over(race, again)
        return again
    if not race.is_challenge:
        return race_any_recording(player, race.draw, nickname, reusable)
    if rival.game is None:
        raise NotFoundError(RaceReason.RECORDING_GONE)
    return race_a_recording(player, rival.game, nickname, reusable)


def recording_for(player: Player, draw: int) -> Game:
    found = list(recordings_for(player, draw).order_by("-pk")[:20])
    random.shuffle(found)
    if chosen := first_undamaged(found):
        return chosen.game
    raise NotFoundError(RaceReason.NO_RECORDING)


def _race_against(
    player: Player, recording: Game, nickname: str, matching: Q | None, is_random: bool
) -> Race:
    require_raceable(recording)
    # A replay may be long, so it comes before the transaction.
    rules = snapshot(recording).state.rules
    track = run_by_length(recording.seq, track_of, stored_game(recording), _LONGEST_MS)
    seconds = min(max(USUAL_SECONDS, recording.ms // 1000 + 60), LONGEST_SECONDS)
    with transaction.atomic():
        if matching and (old := existing_race(player, matching)):
            return old
        kind = Race.Kind.RECORDING
        race = new_race(rules, kind=kind, seconds=seconds, recording_is_random=is_random)
        race.seats.create(player_id=recording.player_id, game=recording, track=track)
        take_seat(race, player, nickname, is_host=True)
        begin_countdown(race, Deal(Source.PRACTICE, recording.cards, None, recording.difficulty))
    return race


def _stand_in(race: Race) -> Seat:
    return race.seats.get(track__isnull=False)

"""Creates a burst's players and games directly in the database. It runs in the site's shell."""

import itertools
import random
import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from games.daily.board import DailyBoard
from games.engine import Action, Rules, State, format_deck, legal_steps, numbered
from games.models import Game, OpenEntry, Race, Standing
from games.play.services import deals
from games.play.services.ledger import ledger_for
from games.races.services.clock import advance, begin_countdown, new_race
from games.races.services.seats import take_seat
from games.rankings.board import merit_of
from games.rankings.services import standings
from games.solo.board import ScoresBoard
from games.solo.services import start_solo_game
from tests.server import PASSWORD

MID_GAME = 60  # moves
_ADD_ENTRY = f"""
    INSERT INTO {OpenEntry._meta.db_table} (game_id, seq, move, ms) VALUES (%s, %s, %s, %s)
"""


def players(count: int, is_guest: bool = False) -> list[str]:
    """Their session keys."""
    return _log_in(_players(count, is_guest))


def in_mid_game(count: int) -> list[tuple[str, str]]:
    """A session key and a game for each."""
    made, states = _players(count, is_guest=True), [_played(number) for number in range(1, 21)]
    games = [_game(player, *each) for player, each in zip(made, itertools.cycle(states))]
    Game.objects.bulk_create(games)
    for game, (_, state) in zip(games, itertools.cycle(states)):
        rows = [(game.pk, seq, str(move), 1000 * seq) for seq, move in enumerate(state.path, 1)]
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(_ADD_ENTRY, rows)
    return list(zip(_log_in(made), (game.public_id for game in games), strict=True))


def full_boards(count: int) -> None:
    """Results on today's daily board and on the board of all-time scores."""
    today, (deck, state) = timezone.localdate(), _played(1)
    boards = [DailyBoard.of(today, 1), ScoresBoard.of(1, "standard", "all", today)]
    for _ in range(count // 500):
        games = [_game(player, deck, state) for player in _players(500, is_guest=False)]
        for game in games:
            game.status, game.home = random.choice([("won", 52), ("lost", random.randrange(30))])
            game.score, game.ms = 5 * random.randrange(149), random.randrange(60_000, 900_000)
        Standing.objects.bulk_create(
            Standing.on(board.including_programs(included).key, game, merit_of(game))
            for game in Game.objects.bulk_create(games)
            for board in boards
            for included in (True, False)
        )


def racing(count: int) -> list[tuple[str, str]]:
    """Rated races that have begun. A session key and a code for each racer."""
    made, codes = _players(2 * count, is_guest=False), []
    for pair in zip(made[::2], made[1::2], strict=True):
        with transaction.atomic():
            race = new_race(Rules(), kind=Race.Kind.QUICK, rated=True)
            for player in pair:
                take_seat(race, player, rating=1000)
            begin_countdown(race, deals.random_deal())
            now = timezone.now()
            Race.objects.filter(pk=race.pk).update(starts_at=now, due_at=now, call_off_at=None)
        advance(race.pk)
        codes += [race.code] * 2
    return list(zip(_log_in(made), codes, strict=True))


@transaction.atomic
def end_races_in(seconds: int) -> None:
    end = timezone.now() + timedelta(seconds=seconds)
    for race in Race.objects.filter(finished_at=None, is_dealt=True)[:1]:
        start = end - timedelta(seconds=race.seconds)
        Race.objects.filter(finished_at=None, is_dealt=True).update(starts_at=start, due_at=end)
    Game.objects.filter(kind="race", status="playing").update(deadline=end)


def veteran(count: int, is_guest: bool) -> str:
    """The session key of someone with this many ranked games over a year, a third of them won."""
    [player], (deck, state) = _players(1, is_guest), _played(1)
    games = [_game(player, deck, state) for _ in range(count)]
    for index, game in enumerate(games):
        game.ranked, game.status, game.draw = (
            True,
            "lost" if index % 3 else "won",
            1 + index % 2 * 2,
        )
        game.ended_at = timezone.now() - timedelta(days=365 * index / count)
    Game.objects.bulk_create(games)
    standings.rebuild(player)
    return _log_in([player])[0]


def long_game(entries: int) -> str:
    [player] = _players(1, is_guest=False)
    game = start_solo_game(player, Rules(), deals.random_deal())
    with ledger_for(Game.objects.filter(pk=game.pk)) as ledger:
        for _ in range(entries - 1):
            ledger.append(game.pk, Action.DRAW)
        ledger.end(game.pk)
    return game.public_id


def _players(count: int, is_guest: bool) -> list[Player]:
    start, password = ("guest-", "!") if is_guest else ("player-", make_password(PASSWORD))
    return Player.objects.bulk_create(
        Player(username=start + secrets.token_hex(6), is_guest=is_guest, password=password)
        for _ in range(count)
    )


def _log_in(made: list[Player]) -> list[str]:
    def session(player: Player) -> Session:
        data: dict[str, Any] = {
            SESSION_KEY: str(player.pk),
            BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
            HASH_SESSION_KEY: player.get_session_auth_hash(),
            "renewed_on": str(timezone.localdate() - timedelta(days=secrets.randbelow(7) + 1)),
        }
        until = timezone.now() + timedelta(days=1)
        return Session(secrets.token_hex(16), SessionStore().encode(data), until)

    return [each.session_key for each in Session.objects.bulk_create(map(session, made))]


def _played(number: int) -> tuple[str, State]:
    deck = numbered(number)
    state = State.start(deck, Rules())
    while state.seq < MID_GAME:
        first = next(legal_steps(state.board, state.rules))
        state = state.play(first if state.seq % 2 else Action.DRAW)
    return format_deck(deck), state


def _game(player: Player, deck: str, state: State) -> Game:
    now = timezone.now()
    game = Game(player=player, source="random", deck=deck, clock_at=now, played_at=now)
    game.rules, game.ms = state.rules, 1000 * state.seq
    game.record(state)
    return game

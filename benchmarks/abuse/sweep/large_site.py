"""A site ten times the usual size, with each thing in it as large as we allow.

    100,000 accounts, each with a result on every board
    two leagues and a tournament, of 2,000 entrants and 60 rounds: 360,000 games
    two clubs of 2,000, which run the leagues
    a veteran, with 10,000 ended games, 1,000 open ones, 1,000 races, a year of dailies, 10,000
        attempts at puzzles, and the most follows, blocks, notifications, clubs, events and tokens
    an open game and an ended one of 20,000 entries, and a race between eight such logs
    1,000 reports of each kind, 1,000 rulings, and an operator's longest page

Most results are made up, and have no logs. The veteran's do.
"""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Invitation, Player, Provider
from accounts.services import issue_token
from accounts.views import MOST_TOKENS
from benchmarks.abuse.callers import open_game
from benchmarks.large_events import large_event
from benchmarks.made_up_puzzles import give_puzzle_history
from benchmarks.made_up_results import clone, fill
from games.engine import Action, Rules, parse_deck
from games.engine.rules import DRAWS
from games.models import (
    Analysis,
    Annulment,
    Club,
    Daily,
    Entrant,
    Event,
    Flag,
    Game,
    Mistake,
    NameReport,
    Notification,
    PackedLog,
    Race,
    Relation,
    Role,
    Ruling,
    Seat,
    Source,
)
from games.models.club import MOST_CLUBS_A_PLAYER
from games.models.daily import FIRST_DAY
from games.models.event import MOST_ENTERED, MOST_ENTRANTS, MOST_ROUNDS
from games.models.race import LONGEST_SECONDS, MOST_AT_A_TABLE, MOST_PLAYERS
from games.models.social import MOST_NOTIFICATIONS, MOST_RELATIONS
from games.play.services.deals import Deal
from games.play.services.ledger import ledger_for
from games.play.services.moves import LONGEST_LOG
from games.races.mode import LONGEST_LOG_AT_A_TABLE
from games.races.services.clock import advance, begin_countdown, new_race
from games.races.services.seats import take_seat
from games.rankings.services import standings
from siteconfig.models import Page, Settings
from tests.accounts.provider import CLIENT
from tests.decks import EASY, EASY_WIN
from tests.factories import play, ranked_game
from tests.server import PASSWORD

PLAYERS, LONG_HISTORY, MANY = 100_000, 10_000, 1000

_NEW_ID = "lower(hex(randomblob(10)))"


@dataclass
class LargeSite:
    veteran: Player
    league: Event  # in its last round
    ended_league: Event
    tournament: Event  # in its last round but one
    long_game: Game  # the veteran's, with a mistake near its end
    long_open_game: Game
    long_race: Race
    long_table: Race
    long_open_table: Race
    unused_entrants: list[Entrant]  # in the league, who have played its first round


def large_site(issuer: str) -> LargeSite:
    _dailies()
    fill(PLAYERS)
    league, ended = _large_event(in_club=True), _large_event(in_club=True, ended=True)
    tournament = _large_event(kind="tournament", rounds=MOST_ROUNDS - 1)
    Event.objects.filter(pk=tournament.pk).update(round_count=MOST_ROUNDS)
    with transaction.atomic():
        veteran = new_account()
        give_long_history(veteran)
        _play_dailies(veteran)
        give_puzzle_history(veteran)
        _race_often(veteran, new_account())
        clone(open_game(veteran), MANY, public_id=_NEW_ID)
        ended_game, open_one = (_lengthened(ranked_game(veteran), end) for end in (True, False))
        _analyse(veteran, ended_game)
        _join_everything(veteran, league)
        _moderate(veteran, league)
        _configure(issuer)
        standings.rebuild(veteran)
    long_race = running_race([new_account() for _ in range(MOST_PLAYERS)])
    for game in long_race.game_set.all():
        _lengthened(game, end=True)
    entrants = league.entrants.filter(player__games__round=league.rounds.first())
    unused = list(entrants.exclude(player=veteran).order_by("pk"))
    long_ones = ended_game, open_one, long_race, _long_table(end=True), _long_table(end=False)
    return LargeSite(veteran, league, ended, tournament, *long_ones, unused)


def new_account(**fields: Any) -> Player:
    name = f"player-{secrets.token_hex(6)}"
    return Player.objects.create(username=name, password=_hashed_password(), **fields)


def crowd(count: int) -> list[Player]:
    """Accounts from the leaderboards."""
    return list(Player.objects.filter(is_guest=False).order_by("pk")[1 : count + 1])


def won_game(player: Player) -> Game:
    game: Game = play(ranked_game(player), EASY_WIN)
    return game


def give_long_history(player: Player) -> None:
    first, start = (
        won_game(player),
        f"datetime('now', '-' || (n * 365 / {LONG_HISTORY}) || ' days')",
    )
    clone(first, LONG_HISTORY, public_id=_NEW_ID, ms="60000 + n", ended_at=start)
    _copy_log(first)


def seated(players: list[Player], **fields: Any) -> Race:
    race = new_race(Rules(), **fields)
    for index, player in enumerate(players):
        take_seat(race, player, is_host=not index, rating=1000 if race.rated else None)
    return race


def running_race(players: list[Player], **fields: Any) -> Race:
    race, now = seated(players, **fields), timezone.now()
    begin_countdown(race, *[Deal(Source.RACE, parse_deck(EASY))] * len(players))
    Race.objects.filter(pk=race.pk).update(starts_at=now, due_at=now, call_off_at=None)
    advance(race.pk)
    return race


def _long_table(end: bool) -> Race:
    players = [new_account() for _ in range(MOST_AT_A_TABLE)]
    race = running_race(players, format="double", seconds=LONGEST_SECONDS)
    with ledger_for(race.game_set.all()) as ledger:
        for game_id in list(ledger.games):
            for move in [Action.DRAW] * LONGEST_LOG_AT_A_TABLE + [Action.RESIGN] * end:
                ledger.append(game_id, move)
    return race


def scheduled_event(maker: Player, entrants: list[Player], **fields: Any) -> Event:
    start = timezone.now() + timedelta(days=7)
    event = Event(name="Soon", maker=maker, format="league", round_count=MOST_ROUNDS, **fields)
    event.rules, event.starts_at, event.next_at = Rules(), start, start
    event.save()
    event.entrants.bulk_create(
        event.entrants.model(event=event, player=each, name_key=each.username) for each in entrants
    )
    return event


@cache
def _hashed_password() -> str:
    return make_password(PASSWORD)


def _dailies() -> None:
    """For a year, and for the days that the server would otherwise solve ahead."""
    days = [timezone.localdate() - timedelta(days=back) for back in range(-3, 365)]
    Daily.objects.bulk_create(
        Daily(day=day, draw=draw, difficulty="easy", deck=EASY, line=" ".join(EASY_WIN))
        for day in days
        if day >= FIRST_DAY
        for draw in DRAWS
    )


def _large_event(**options: Any) -> Event:
    """With room for those who join it."""
    return Event.objects.get(code=large_event(entrants=MOST_ENTRANTS - 10, **options)["code"])


def _copy_log(first: Game) -> None:
    """To the player's later games."""
    with connection.cursor() as cursor:
        cursor.execute(f"""
            INSERT INTO {PackedLog._meta.db_table} (game_id, entries)
            SELECT id, entries FROM {Game._meta.db_table}, {PackedLog._meta.db_table}
            WHERE game_id = {first.pk} AND player_id = {first.player_id} AND id > {first.pk}
        """)


def _play_dailies(player: Player) -> None:
    first = won_game(player)
    for daily in Daily.objects.filter(draw=1, day__lte=timezone.localdate()):
        clone(first, 1, public_id=_NEW_ID, kind="'daily'", source="'daily'", daily_id=str(daily.pk))
    _copy_log(first)


def _race_often(player: Player, rival: Player) -> None:
    race = running_race([player, rival], kind=Race.Kind.QUICK, rated=True)
    for game in race.game_set.all():
        play(game, EASY_WIN)
    clone(race, MANY, code="100000 + n")
    for seat in Seat.objects.filter(race=race):
        clone(seat, MANY, race_id=f"{race.pk} + n", rating_change="0")


def _lengthened(game: Game, end: bool) -> Game:
    """An open one has room for a few more moves."""
    with ledger_for(Game.objects.filter(pk=game.pk)) as ledger:
        for _ in range(LONGEST_LOG - (1 if end else 100)):
            ledger.append(game.pk, Action.DRAW)
        if end:
            ledger.end(game.pk)
    return Game.objects.get(pk=game.pk)


def _analyse(player: Player, long_game: Game) -> None:
    games = player.games.exclude(status="playing").values_list("pk", flat=True)
    Analysis.objects.bulk_create(Analysis(game_id=pk, accuracy=70, ending="won") for pk in games)
    mistake = {"move": "D", "plan": "AC>F", "reason": ["", {}], "chance": 0.9, "loss": 0.3}
    Mistake.objects.bulk_create(
        Mistake(analysis_id=pk, seq=LONGEST_LOG - 1 if pk == long_game.pk else 1, **mistake)
        for pk in games
    )


def _join_everything(player: Player, league: Event) -> None:
    others = crowd(2 * MOST_RELATIONS - 20)
    Relation.objects.bulk_create(
        Relation(player=player, other=other, kind=Relation.Kind.values[index % 2])
        for index, other in enumerate(others)
    )
    Notification.objects.bulk_create(
        Notification(player=player, actor=other, kind="room_invitation", path="/race/")
        for other in others[:MOST_NOTIFICATIONS]
    )
    clubs = [Club(name=f"Club {n}", slug=f"club-{n}") for n in range(MOST_CLUBS_A_PLAYER - 1)]
    for club in Club.objects.bulk_create(clubs):
        player.memberships.create(club=club, role=Role.OWNER)
    player.memberships.create(club=Club.objects.get(events=league))
    entrant = league.entrants.latest("pk")  # whose place and results the player takes
    games = Game.objects.filter(round__event=league, player=entrant.player)
    games.update(player=player, status="lost", seq=0)
    league.entrants.filter(pk=entrant.pk).update(player=player)
    for _ in range(MOST_ENTERED - 1):
        scheduled_event(others[0], [player, *others[:20]])
    for _ in range(MOST_TOKENS - 5):
        issue_token(player)


def _moderate(player: Player, league: Event) -> None:
    reporters, note = crowd(MANY), "x" * 500
    pairs = list(zip(reporters, player.games.filter(status="won"), strict=False))
    Flag.objects.bulk_create(Flag(game=game, reporter=each, note=note) for each, game in pairs)
    NameReport.objects.bulk_create(
        NameReport(player=each, name=each.username, reporter=player, note=note)
        for each in reporters
    )
    Ruling.objects.bulk_create(
        Ruling(action="rename", player=each, player_name=each.username, reason=note)
        for each in reporters
    )
    voided = Game.objects.filter(round__event=league).exclude(round__ended_at=None).earliest("pk")
    Annulment.objects.create(game=voided, reason=note[:200])


def _configure(issuer: str) -> None:
    reserved = "\n".join(f"name{number:05}" for number in range(2000))
    Settings(reserved_names=reserved, announcement="**Welcome** " * 25).save()
    text = "- A *line*, with a [link](/rules/) and `code`.\n" * 2000
    Page.objects.create(kind=Page.Kind.TERMS, text=text)
    Invitation.objects.create(note="Everyone")
    Provider.objects.create(
        provider="openid_connect",
        provider_id="acme",
        name="Acme",
        client_id=CLIENT["client_id"],
        secret=CLIENT["client_secret"],
        settings={"server_url": issuer},
    )

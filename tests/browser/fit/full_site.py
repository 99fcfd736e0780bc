"""Fills a site with long names and large numbers. It runs in the site's shell."""

import itertools
from datetime import timedelta
from io import BytesIO

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.utils import timezone
from PIL import Image

from accounts.authentication import Caller
from accounts.models import Application, Player, Provider
from accounts.passwords import reset_path
from accounts.services import create_guest, issue_token
from benchmarks.abuse.sweep.large_site import (
    new_account,
    running_race,
    scheduled_event,
    seated,
    won_game,
)
from benchmarks.large_events import large_event
from benchmarks.made_up_puzzles import give_puzzle_history
from benchmarks.made_up_results import fill
from games.coach.queries.games import FEWEST_MOVES, LATEST_GAMES, games_to_learn_from
from games.coach.queries.themes import FEWEST_TO_COMPARE
from games.daily.services.dailies import start_daily
from games.events.services.dealing import start_attempt
from games.ladder.services.games import start_ladder_game
from games.models import (
    Analysis,
    Annulment,
    Club,
    Daily,
    Entrant,
    Event,
    Game,
    Membership,
    Mistake,
    Notification,
    Race,
    Relation,
    Review,
    Role,
)
from games.models.race import MOST_PLAYERS
from games.puzzles.rules.catalogue import catalogue
from games.races.services.rematches import rematch
from games.races.services.removals import remove
from games.races.services.rooms import add_bot
from games.races.services.stand_ins import race_a_recording
from games.solver.coach.judging.themes import Theme
from games.solver.verdicts import Difficulty
from siteconfig.models import Page, Settings
from tests.decks import EASY, EASY_WIN
from tests.factories import play, ranked_game, stock_ladder, store_analysis

PLAYERS, ENTRANTS, HISTORY = 1200, 41, 1100
OWN_NAME = "Maximiliane_Oberhuber_84"
NAMES = ["WolfgangMuehlenberg", "María de los Ángeles", "ana", "Kartenkoenigin", "山田太郎左衛門"]
CLUB_NAME = "Betriebssportgemeinschaft der Stadtwerke Mönchengladbach"
EVENT_NAME = "Weihnachtsmeisterschaft der Buchhaltung und des Vertriebs"
ADDRESS = "maximiliane.oberhuber@stadtwerke-moenchengladbach.example.org"
WELCOMED = {"welcomed": True, "welcomedToSheet": True}
AN_HOUR = 3600


@transaction.atomic
def full_site():
    """Returns what the stops' paths name, and a session for each kind of visitor."""
    _configure()
    today = _deal_dailies()
    fill(PLAYERS)
    league, ended = (_event(ended=ended) for ended in (False, True))
    _give_long_names()
    me, rival, *others = _accounts()
    guest, newcomer = create_guest(), new_account()
    club = _club(me, others, league, ended)
    league.refresh_from_db()
    _befriend(me, rival, others)
    for player in (guest, rival):
        play(start_daily(player, today)[0], EASY_WIN)
        won_game(player)
    for player in (me, rival):
        stock_ladder(1000, 1150)
        for moves in (EASY_WIN, ["R"]):
            play(start_ladder_game(player, 1)[0], moves)
    for scoring in ("standard", "vegas"):
        play(ranked_game(me, 3, scoring), ["D", "R"])
    _form_habits(me)
    give_puzzle_history(me, unseen_share=0.2)
    lost, won = _analysed_loss(me), won_game(me)
    for game in race_a_recording(rival, won, "").game_set.filter(player=rival):
        play(game, ["R"])
    racers = [me, rival, *others[: MOST_PLAYERS - 2]]
    _finished_race(racers[:2], kind=Race.Kind.QUICK, rated=True)
    running_race(others[-2:], kind=Race.Kind.QUICK, seconds=AN_HOUR)
    coming = scheduled_event(me, others, allows_guests=True)
    Event.objects.update(name=EVENT_NAME)
    play(ranked_game(guest), EASY_WIN[:3])
    newcomer.set_unusable_password()
    newcomer.save()
    return {
        "sessions": {
            "account": _session(me),
            "guest": _session(guest),
            "newcomer": _session(newcomer),
            "entrant": _session(_entrant_at_the_table(league)),
            "applicant": _session(application=[0, ADDRESS, "/"]),
            **{f"fresh-{code}": _session(_about_to_win()) for code, _ in settings.LANGUAGES},
        },
        "today": str(today.day),
        "yesterday": str(today.day - timedelta(days=1)),
        "puzzle": min(catalogue()),
        "me": me.username,
        "rival": rival.username,
        "lost": lost.public_id,
        "won": won.public_id,
        "rivals_win": won_game(rival).public_id,
        "open": play(ranked_game(me), EASY_WIN[:3]).public_id,
        "room": seated(racers[:-1]).code,
        **_series_under_way(racers[:3]),
        "finished_race": _finished_race(racers).code,
        "open_race": running_race(racers[1:], open_tables=True, seconds=AN_HOUR).code,
        "own_table": running_race(racers[:4], format="team", seconds=AN_HOUR).code,
        "watched_table": running_race(racers[1:5], format="double", seconds=AN_HOUR).code,
        "ended_table": _ended_table(racers[1:5]).code,
        "race": running_race(racers, seconds=AN_HOUR).code,
        "club": club.slug,
        "invite": club.invite,
        "league": league.code,
        "wall": league.wall_key,
        "ended": ended.code,
        "coming": coming.code,
        **_account_links(me, rival),
    }


def _configure():
    logo = BytesIO()
    Image.new("RGBA", (512, 512), "red").save(logo, "PNG")
    site = Settings(name="Stadtwerke Patience-Freunde", logo=logo.getvalue(), logo_digest="1")
    site.announcement = "Heute um 18 Uhr: [Weihnachtsmeisterschaft](/events/)"
    site.save()
    for kind in Page.Kind:
        Page.objects.create(kind=kind, text=f"Write to <https://example.org/{'a' * 60}>.")
    Provider.objects.create(provider="openid_connect", provider_id="acme", name="Stadtwerke-Konto")


def _deal_dailies():
    """For the days that the server would otherwise solve. Returns today's."""
    today = timezone.localdate()
    Daily.objects.bulk_create(
        Daily(day=today + timedelta(days=ahead), draw=draw, difficulty="medium", deck=EASY)
        for ahead, draw in itertools.product(range(-1, 4), (1, 3))
    )
    return Daily.objects.get(day=today, draw=1)


def _event(ended):
    return Event.objects.get(code=large_event(ended=ended, rounds=12, entrants=ENTRANTS)["code"])


def _give_long_names():
    players = list(Player.objects.order_by("pk"))
    for player, name in zip(players, itertools.cycle(NAMES)):
        player.username = f"{name}{player.pk}"
    Player.objects.bulk_update(players, ["username"])


def _accounts():
    """The first is last on each board, and has a long history."""
    me, *others = Player.objects.order_by("pk")[:ENTRANTS]
    Game.objects.filter(pk__gt=me.games.order_by("pk")[HISTORY].pk, player=me).delete()
    me.username, me.preferences = OWN_NAME, WELCOMED
    me.set_password("anything")
    for player in (me, others[0]):
        player.save()  # which reserves the name
    return [me, *others]


def _club(owner, members, *events):
    club = Club.objects.create(name=CLUB_NAME, slug="club", description=EVENT_NAME)
    club.time_zone = "America/Argentina/Buenos_Aires"
    club.save()
    roles = itertools.chain([Role.OWNER, Role.ORGANISER, Role.PENDING], itertools.repeat("member"))
    Membership.objects.bulk_create(
        Membership(club=club, player=player, role=role)
        for player, role in zip([owner, *members], roles, strict=False)
    )
    for event in events:
        Event.objects.filter(pk=event.pk).update(club=club, maker=owner)
        first, second, *_, last = event.entrants.order_by("pk")
        games = Game.objects.filter(round__event=event)
        games.filter(player=first.player).update(player=owner)
        event.entrants.filter(pk=first.pk).update(player=owner)
        event.entrants.filter(pk=second.pk).update(state=Entrant.State.REMOVED)
        Annulment.objects.create(game=games.filter(player=last.player)[0], reason=EVENT_NAME)
    return club


def _entrant_at_the_table(event):
    player = event.entrants.order_by("pk")[2].player
    event.club.memberships.create(player=player)
    Event.objects.filter(pk=event.pk).update(seconds=AN_HOUR)
    start_attempt(event, event.round_count, Caller(player, via_api=False))
    return player


def _befriend(me, rival, others):
    Relation.objects.bulk_create(
        Relation(player=me, other=other, kind=kind)
        for other, kind in zip([rival, *others[:9]], itertools.cycle(Relation.Kind), strict=False)
    )
    Notification.objects.bulk_create(
        Notification(player=me, actor=rival, kind=kind, subject=CLUB_NAME, path="/")
        for kind in Notification.Kind
    )


def _about_to_win():
    """A guest whose table finishes their first game as it opens."""
    guest = create_guest()
    guest.preferences = WELCOMED
    guest.save()
    play(ranked_game(guest), EASY_WIN[:-1])
    stock_ladder(1000)
    return guest


def _form_habits(player):
    """Four themes, all getting rarer."""
    for _ in range(FEWEST_TO_COMPARE):
        play(ranked_game(player), "D" * FEWEST_MOVES + "R")
    for age, game in enumerate(games_to_learn_from(player)[:LATEST_GAMES]):
        store_analysis(game, *list(Theme)[4:8] * (age > FEWEST_TO_COMPARE // 2))


def _analysed_loss(player):
    game = play(ranked_game(player), ["D", "D", "R"])
    analysis = Analysis.objects.create(
        game=game, accuracy=70, ending="mistake", chances=[[0, 0.9], [1, 0.6], [2, 0.6]]
    )
    for seq, move, theme in (1, "D", "empty_column"), (3, "R", "gave_up"):
        mistake = {"plan": EASY_WIN[0], "reason": ["", {}], "chance": 0.6, "loss": 0.3}
        Mistake.objects.create(analysis=analysis, seq=seq, move=move, theme=theme, **mistake)
    line = " ".join(EASY_WIN)
    Review.objects.create(
        game=game, verdict="winnable", is_sure=True, lost_at=1, winnable_seq=0, line=line
    )
    return game


def _finished_race(players, **fields):
    race = running_race(players, **fields)
    for index, game in enumerate(race.game_set.all()):
        play(game, [*EASY_WIN[:index], "R"] if index else EASY_WIN)
    return race


def _ended_table(players):
    race = running_race(players, format="double")
    for game in race.game_set.all():
        play(game, ["AC>F", "R"])
    return race


def _series_under_way(players):
    """A best of five, and the lobby of its second game, with a bot and a removed player."""
    host, first = players[0], _finished_race(players, best_of=5)
    second = rematch(first, host, auto_start=False)
    rematch(first, players[1])
    remove(second, host, second.seats.get(player=players[1]).pk)
    add_bot(second, host, Difficulty.MEDIUM)
    return {"series": first.code, "next_game": second.code}


def _account_links(me, rival):
    EmailAddress.objects.create(user=me, email=ADDRESS, verified=True, primary=True)
    unconfirmed = EmailAddress.objects.create(user=me, email=f"m.{ADDRESS}")
    SocialAccount.objects.create(user=me, provider="acme", uid="1")
    issue_token(me)
    application = Application.objects.create(name="W" * 24, email=f"w.{ADDRESS}", password="!")
    return {
        "confirmation": EmailConfirmationHMAC(unconfirmed).key,
        "application": application.key,
        "reset": reset_path(rival).split("/")[-2],
    }


def _session(player=None, **values):
    browser = Client()
    if player:
        browser.force_login(player)
    session = browser.session
    session.update(values)
    session.save()
    return session.session_key

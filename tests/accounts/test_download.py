"""An account's download holds all that is stored of it, but no secret and nothing of others'."""

import json

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from knox.models import AuthToken

from accounts.models import Player
from accounts.services import issue_token
from games import models
from games.models import Game
from games.overview.schemas import account as schema
from tests.decks import EASY
from tests.events.organising import new_club, new_event, ok
from tests.races.racing import beat, challenge_taken

# Relations to an account or a game, and fields of the download's models, that it has no column for.
NO_COLUMN = {
    "It is a secret, or would help to guess one": """
        Player.password AuthToken.digest AuthToken.token_key Application.key Application.password
        Application.invitation
    """,
    "It names cards that the player may not have seen": "WinningLine.game Flag.evidence",
    "It is someone else's: who reported, follows, blocks or was told of the account": """
        NameReport.player Relation.other Notification.actor
    """,
    "It is about other players, or names the operator": """
        Seat.rival_key Ticket.recent_rivals Ruling.operator_name LogEntry.object_id
        LogEntry.object_repr LogEntry.change_message
    """,
    "It is in `games`": "Stake.game OpenEntry.game PackedLog.game Seat.deck Seat.log",
    "It is there under another name": "Ruling.game",
    "It follows from what is there": """
        Name.folded Name.loose Name.look Name.capital_look Entrant.name_key Standing.merit
        Seat.track Inspection.fingerprint
    """,
    "It is a place in a queue, and says nothing of the player": """
        PendingRebuild.player ExportEntry.player Inspection.due_at
    """,
    "Only a bot has one": "Seat.level",
}
SHARED_MODELS = {models.Event}  # their other fields are about the thing, not about its maker


def label(field):
    return f"{field.model.__name__}.{field.name}"


def test_every_relation_and_field_is_held_or_has_a_reason(db):
    """If this fails, add to a feature's export.py, to `schema.PROFILE`, or to NO_COLUMN."""
    stored = {
        label(relation.field)
        for model in (Player, Game)
        for relation in model._meta.get_fields(include_hidden=True)
        if relation.auto_created and relation.is_relation
    }
    stored |= {label(field) for field in Player._meta.concrete_fields if not field.auto_created}
    held = {f"Player.{name}" for name in schema.PROFILE.values()}
    for section in schema.sections_of(Player(pk=1)).values():
        model = section.rows.model
        lookups = [each for each in section.columns.values() if isinstance(each, str)]
        shown = [model._meta.get_field(each.split("__")[0]) for each in lookups]
        held |= {label(each) for each in shown if each.related_model is not Player}
        held.add(label(model._meta.get_field(section.owner.split("__")[0])))
        if section.columns and model not in SHARED_MODELS:
            fields = model._meta.concrete_fields
            stored |= {
                label(each) for each in fields if not (each.auto_created or each.is_relation)
            }
    assert stored - held == {name for names in NO_COLUMN.values() for name in names.split()}


def download(player):
    return b"".join(player.client.get("/accounts/download/")).decode()


def record(player):
    return json.loads(download(player))["account"]


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


@pytest.fixture
def ann(account, clock, easy_deals):
    return account("ann", email="ann@example.org")


def test_it_holds_races_and_ratings(ann, account, clock, monkeypatch):
    monkeypatch.setattr(schema, "_ROWS_AT_ONCE", 1)
    bob = account("bob")
    codes = [beat(clock, ann, bob), beat(clock, bob, ann)]
    solo = ann.play(ann.new_game(number=7), "D", "R")
    taken = challenge_taken(clock, bob, solo, "R")
    ann.play(ann.start_ladder(), "R")
    own = record(ann)
    assert columns(own["races"], "code", "rank") == [(codes[0], 1), (codes[1], 2)]
    seats = models.Seat.objects.filter(player=ann.player, track__isnull=True).order_by("pk")
    assert columns(own["races"], "game", "rating_change") == [
        (seat.game.public_id, seat.rating_change) for seat in seats
    ]
    assert columns(own["recordings"], "game") == [(solo["id"],)]
    assert taken not in download(ann)
    ladder = ann.ladder()["rating"]
    assert own["ratings"]["ladder"] == {"1": ladder, "3": 1000}
    assert {row["rating"] for row in own["standings"]} == {own["ratings"]["race"], ladder}


def test_it_holds_analyses_and_reviews_once_their_cards_are_public(ann, clock):
    game = ann.play(ann.start_daily(), "R")
    stored = Game.objects.get()
    analysis = models.Analysis.objects.create(game=stored, accuracy=50, ending="mistake")
    analysis.mistakes.create(
        seq=1, move="R", plan="AC>F", reason=["Go.", {}], chance=1, loss=1, is_solved=True
    )
    models.Review.objects.create(game=stored, verdict="winnable", is_sure=True, line="AC>F")
    assert "AC>F" not in download(ann)
    clock.move_to("2026-06-11 01:00Z")
    own, route = record(ann), f"games/{game['id']}"
    assert own["analyses"] == [
        {"game": game["id"], "version": analysis.version, "solved": [1]}
        | ok(ann.get(f"{route}/analysis/"))
    ]
    assert own["reviews"] == [{"game": game["id"]} | ok(ann.get(f"{route}/review/"))]


def test_it_holds_the_ways_in_but_no_secret(ann):
    EmailAddress.objects.create(user=ann.player, email="new@example.org")
    SocialAccount.objects.create(user=ann.player, provider="acme", uid="7", extra_data={"hd": "x"})
    issue_token(ann.player)
    own, text, token = record(ann), download(ann), AuthToken.objects.get()
    assert ("new@example.org", False) in columns(own["addresses"], "email", "verified")
    assert columns(own["providers"], "uid", "extra_data") == [("7", {"hd": "x"})]
    assert own["tokens"] == [{"created": "2026-06-10T12:00:00Z", "expiry": None}]
    for secret in (ann.player.password, token.digest, token.token_key):
        assert secret not in text


def test_it_holds_reports_and_rulings_but_not_who_made_those_about_it(ann, account):
    bob, boss = account("bobby"), account("the-boss").player
    mine, his = ann.win_daily(), bob.win_daily()
    ok(ann.post(f"games/{his['id']}/report/", {"note": "Too quick"}))
    ok(bob.post(f"games/{mine['id']}/report/", {"note": "bobby saw it"}))
    models.NameReport.objects.create(player=boss, name="Rude", reporter=ann.player, note="No")
    models.NameReport.objects.create(player=ann.player, name="ann", reporter=bob.player)
    ok(bob.put("blocked/ann/"))
    game = Game.objects.get(public_id=mine["id"])
    game.flags.filter(cause="pace").delete()
    game.flags.update(is_open=False)
    game.flags.create(cause="copy", note="Of bobby", evidence=[[EASY, his["id"]]], is_open=False)
    game.flags.create(cause="scouting")
    models.Ruling.objects.create(
        action="void", player=ann.player, game=game, reason="A copy", operator=boss
    )
    models.Annulment.objects.create(game=game, reason="Late", organiser=boss)
    own, text = record(ann), download(ann)
    assert columns(own["reports"], "game", "note") == [(his["id"], "Too quick")]
    assert columns(own["name_reports"], "name", "note") == [("Rude", "No")]
    assert columns(own["flags"], "game", "cause") == [(mine["id"], "copy")]
    assert columns(own["rulings"], "action", "game", "reason") == [("void", mine["id"], "A copy")]
    assert columns(own["annulments"], "game", "reason") == [(mine["id"], "Late")]
    assert [private for private in ("bobby", "the-boss", EASY) if private in text] == []


def test_a_club_that_removed_it_is_there_without_its_name(ann, account):
    boss = account("boss")
    club = new_club(boss, ann)["slug"]
    new_event(boss, ann, club=club)
    made = new_event(ann, name="Open cup", after=3600)
    models.Membership.objects.filter(player=ann.player).update(role="removed")
    own = record(ann)
    assert columns(own["clubs"], "name", "role") == [(None, "removed")]
    assert columns(own["events"], "code", "name", "state") == [(None, None, "entered")]
    assert columns(own["events_made"], "code", "name") == [(made, "Open cup")]

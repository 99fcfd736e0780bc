"""Invitations by name, to a room or a challenge. One is sent only if it can be accepted, and is
withdrawn once it has been or no longer can be (see receivers.py)."""

from operator import attrgetter

from django.db.models import Value
from django.db.models.functions import Concat
from django.urls import reverse

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.models import Game, Notification, Race
from games.races.queries.history import require_raceable
from games.races.reasons import RaceReason
from games.races.services.rooms import RoomFullError, require_lobby
from games.races.services.seats import locked, seat_of
from games.social.queries import is_blocked
from games.social.reasons import SocialReason
from games.social.services import friends, notifications

_TO_A_ROOM = Notification.Kind.ROOM_INVITATION
_TO_A_CHALLENGE = Notification.Kind.CHALLENGE_INVITATION


def invite_to_room(race: Race, sender: Player, invitee: Player) -> None:
    with locked(race) as room:  # or one could arrive just after a start has withdrawn the others
        seat_of(room, sender)
        require_lobby(room)
        # First, so that a fault in the name is the one reported. A refusal below rolls it back.
        friends.invite(sender, invitee, _TO_A_ROOM, _room_path(room))
        _require_a_seat_for(room, invitee)


def send_challenge(recording: Game, sender: Player, invitee: Player) -> None:
    require_raceable(recording)
    friends.invite(sender, invitee, _TO_A_CHALLENGE, _challenge_path(recording.public_id))


def withdraw_to_room(room: Race, **whose: object) -> None:
    notifications.withdraw(kind=_TO_A_ROOM, path=_room_path(room), **whose)


def on_attempt(race: Race) -> None:
    """An attempt at a challenge has begun or ended, and the sender's page may be showing them."""
    seats = race.seats.select_related("game")
    taker, sender = sorted(seats, key=attrgetter("is_stand_in"))
    if sender.player_id and sender.game:
        notifications.announce_inbox(sender.player_id)
        path = _challenge_path(sender.game.public_id)
        notifications.withdraw(player=taker.player_id, kind=_TO_A_CHALLENGE, path=path)


def withdraw_to_games_of(player: Player) -> None:
    """Whoever sent them: anyone may pass on a public game as a challenge."""
    before, after = _challenge_path("ID").split("ID")
    paths = player.games.values(path=Concat(Value(before), "public_id", Value(after)))
    notifications.withdraw(kind=_TO_A_CHALLENGE, path__in=paths)


def _require_a_seat_for(room: Race, invitee: Player) -> None:
    seats = list(room.seats.all())
    if any(seat.player_id == invitee.pk for seat in seats):
        raise ForbiddenError(RaceReason.INVITEE_SEATED, name=invitee.username)
    if invitee.pk in room.removed:
        raise ForbiddenError(RaceReason.INVITEE_REMOVED, name=invitee.username)
    if any(seat.is_host and is_blocked(invitee.pk, by=seat.player_id) for seat in seats):
        raise ForbiddenError(SocialReason.CANNOT_INVITE)  # the host's blocks are private too
    if len(seats) >= room.most_players:
        raise RoomFullError(RaceReason.NO_SEAT_TO_OFFER, most=room.most_players)


def _room_path(room: Race) -> str:
    return reverse("race", args=[room.code])


def _challenge_path(game_id: str) -> str:
    return reverse("challenge", args=[game_id])

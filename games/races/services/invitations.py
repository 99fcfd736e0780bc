from django.urls import reverse

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.models import Game, Notification, Race
from games.races.queries.history import can_be_raced
from games.races.reasons import RaceReason
from games.races.services.rooms import require_lobby
from games.races.services.seats import seat_of
from games.social.services.friends import invite


def invite_to_room(sender: Player, invitee: Player, race: Race) -> None:
    seat_of(race, sender)
    require_lobby(race)
    invite(sender, invitee, Notification.Kind.ROOM_INVITATION, reverse("race", args=[race.code]))


def invite_to_challenge(sender: Player, invitee: Player, game: Game) -> None:
    if not can_be_raced(game):
        raise ForbiddenError(RaceReason.NOT_A_RECORDING)
    path = reverse("challenge", args=[game.public_id])
    invite(sender, invitee, Notification.Kind.CHALLENGE_INVITATION, path)

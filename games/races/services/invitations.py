from django.urls import reverse

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.models import Game, Notification, Race
from games.races.reasons import RaceReason
from games.races.services.rooms import require_lobby
from games.races.services.seats import seat_of
from games.social.services.friends import invite


def invite_to_room(sender: Player, guest: Player, race: Race) -> None:
    seat_of(race, sender)
    require_lobby(race)
    invite(sender, guest, Notification.Kind.ROOM_INVITATION, reverse("race", args=[race.code]))


def invite_to_challenge(sender: Player, guest: Player, game: Game) -> None:
    if not game.is_public or not game.moves:
        raise ForbiddenError(RaceReason.NOT_A_RECORDING)
    path = reverse("challenge", args=[game.public_id])
    invite(sender, guest, Notification.Kind.CHALLENGE_INVITATION, path)

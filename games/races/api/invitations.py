from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.callers import player_of
from games.common.api.schema import route
from games.common.players import account_named
from games.common.reading import read
from games.play.queries.games import viewable_game
from games.races.schemas.requests import InvitationRequest
from games.races.services.clock import current_race
from games.races.services.invitations import invite_to_challenge, invite_to_room


class Invitations(APIView):
    @route("invite", {204: None}, (404, 429), body=InvitationRequest)
    def post(self, request: Request) -> Response:
        """Invites an account to the caller's room, or to race the recording of a game."""
        sender, asked = player_of(request), read(request.data, InvitationRequest)
        invitee = account_named(asked.player.strip().removeprefix("@"))
        if asked.game:
            invite_to_challenge(sender, invitee, viewable_game(sender, asked.game))
        else:
            invite_to_room(sender, invitee, current_race(asked.race or ""))
        return Response(status=204)

from django.db import transaction
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.services import create_guest, issue_token
from games.common.api.callers import rate_key
from games.common.api.schema import route
from games.play.services.guests import new_guests


class GuestView(Struct):
    token: str


class Guests(APIView):
    authentication_classes = ()
    permission_classes = ()

    @route("create_guest", {201: GuestView}, (429,))
    @transaction.atomic
    def post(self, request: Request) -> Response:
        """Makes a guest, and gives its token."""
        new_guests.spend(rate_key(request))
        return Response(GuestView(issue_token(create_guest())), 201)

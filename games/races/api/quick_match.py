from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.callers import player_of
from games.common.api.schema import route
from games.common.rates import new_games
from games.common.reading import read, read_query
from games.models import Ticket
from games.play.schemas.requests import DrawChoice
from games.races.schemas.requests import Readiness
from games.races.schemas.responses import TicketView, ticket_view
from games.races.services import arrivals, quick_match


class QuickMatch(APIView):
    @route("join_quick_match", {200: TicketView}, (429,), body=DrawChoice, query=Readiness)
    def post(self, request: Request) -> Response:
        """Joins the queue. Programs meet only programs."""
        new_games.spend(request.user.pk)
        ready = read_query(request.GET, Readiness).ready
        draw, via_api = read(request.data, DrawChoice).draw, request.auth is not None
        return _answer(request, quick_match.join(player_of(request), draw, via_api), ready)

    @route("get_quick_match", {200: TicketView}, query=Readiness)
    def get(self, request: Request) -> Response:
        """The race's code, once paired. Ask every second or two: ten silent ones count as gone."""
        ready = read_query(request.GET, Readiness).ready
        return _answer(request, quick_match.check(player_of(request)), ready)

    @route("leave_quick_match", {200: TicketView}, (403,), query=Readiness)
    def delete(self, request: Request) -> Response:
        """Leaves the queue. If it is too late, the race's code is given."""
        ready = read_query(request.GET, Readiness).ready
        return _answer(request, quick_match.leave(player_of(request)), ready)


def _answer(request: Request, ticket: Ticket | None, ready: bool) -> Response:
    """Receiving the race's code counts as arriving, unless the caller says they are not ready."""
    if ready and ticket and ticket.race:
        arrivals.arrive(ticket.race, player_of(request))
    return Response(ticket_view(ticket))

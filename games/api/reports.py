from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.callers import player_of
from games.api.schema import route
from games.messages.games import NameReportRequest, ReportRequest
from games.messages.reading import read
from games.selectors.access import listed_game
from games.selectors.statistics import account_named
from games.services import flags


class Report(APIView):
    @route("report_game", {204: None}, (404, 429), body=ReportRequest)
    def post(self, request: Request, game_id: str) -> Response:
        """Asks the operators to look at a result that is on a board, or whose replay is open."""
        reporter = player_of(request)
        flags.report(
            listed_game(reporter, game_id), reporter, read(request.data, ReportRequest).note
        )
        return Response(status=204)


class NameReport(APIView):
    @route("report_name", {204: None}, (404, 429), body=NameReportRequest)
    def post(self, request: Request, name: str) -> Response:
        """Asks the operators to look at a player's name."""
        note = read(request.data, NameReportRequest).note
        flags.report_name(account_named(name), player_of(request), note)
        return Response(status=204)

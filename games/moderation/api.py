from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.api.handlers import player_of
from games.common.api.schema import route
from games.common.players import account_named
from games.common.reading import read
from games.moderation.schemas import NameReportRequest, ReportRequest
from games.moderation.services import reports
from games.play.queries.games import listed_game


class Report(APIView):
    @route("report_game", {204: None}, (404, 429), body=ReportRequest)
    def post(self, request: Request, game_id: str) -> Response:
        """Asks the operators to look at a result that is on a board, or whose replay is open."""
        game = listed_game(player_of(request), game_id)
        reports.report(game, player_of(request), read(request.data, ReportRequest).note)
        return Response(status=204)


class NameReport(APIView):
    @route("report_name", {204: None}, (404, 429), body=NameReportRequest)
    def post(self, request: Request, name: str) -> Response:
        """Asks the operators to look at a player's name."""
        note = read(request.data, NameReportRequest).note
        reports.report_name(account_named(name), player_of(request), note)
        return Response(status=204)

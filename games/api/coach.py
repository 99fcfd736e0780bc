from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.callers import player_of, rate_key, viewer_of
from games.api.public import PublicView
from games.api.schema import route
from games.engine import parse_move
from games.messages.games import AnswerRequest
from games.messages.reading import read
from games.protocol.coach import (
    AdviceView,
    AnalysisView,
    MarkView,
    WorkingView,
    advice_view,
    analysis_view,
)
from games.selectors.access import own_game, viewable_game
from games.selectors.progress import own_mistake
from games.services import practice
from games.services.advice import give_advice
from games.services.analysis import analysis_of


class Advice(APIView):
    @route("get_advice", {200: AdviceView}, (403, 404, 422, 429))
    def post(self, request: Request, game_id: str) -> Response:
        """The coach's plan, from the cards that have been seen. Asking unranks the game."""
        return Response(advice_view(*give_advice(own_game(player_of(request), game_id))))


class Analysis(PublicView):
    @route("get_analysis", {200: AnalysisView, 202: WorkingView}, (403, 404, 429))
    def get(self, request: Request, game_id: str) -> Response:
        """An ended game's chances, mistakes and accuracy. Ask again after a 202."""
        analysis = analysis_of(viewable_game(viewer_of(request), game_id), rate_key(request))
        if analysis is None:
            return Response(WorkingView(), status=202, headers={"Retry-After": "1"})
        return Response(analysis_view(analysis))


class Answer(APIView):
    @route("answer_mistake", {200: MarkView}, (404, 422, 429), body=AnswerRequest)
    def post(self, request: Request, game_id: str, seq: int) -> Response:
        """Marks other moves in place of a mistake that the analysis of your game has named."""
        mistake = own_mistake(player_of(request), game_id, seq)
        moves = [parse_move(move) for move in read(request.data, AnswerRequest).moves]
        return Response(MarkView(practice.answer(mistake, moves)))

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.coach.queries.practice import own_mistake
from games.coach.schemas import (
    AdviceView,
    AnalysisView,
    AnswerRequest,
    HintView,
    MarkView,
    ReviewView,
    WorkingView,
    advice_view,
    analysis_view,
    hint_view,
    review_view,
)
from games.coach.services import advice, practice
from games.coach.services.analysis import analysis_of
from games.common.api.handlers import PublicView, player_of, rate_key
from games.common.api.schema import route
from games.common.pages import viewer_of
from games.common.reading import read
from games.engine import parse_move
from games.play.queries.games import own_game, viewable_game


class Hint(APIView):
    @route("get_hint", {200: HintView}, (403, 404, 422, 429))
    def post(self, request: Request, game_id: str) -> Response:
        """The next move of a winning line. Asking unranks the game."""
        return Response(hint_view(advice.give_hint(own_game(player_of(request), game_id))))


class Review(PublicView):
    @route("get_review", {200: ReviewView}, (403, 404, 429))
    def get(self, request: Request, game_id: str) -> Response:
        """Whether an ended game could be won, and which move gave the win away."""
        game = viewable_game(viewer_of(request), game_id)
        return Response(review_view(advice.review(game, rate_key(request))))


class Advice(APIView):
    @route("get_advice", {200: AdviceView}, (403, 404, 422, 429))
    def post(self, request: Request, game_id: str) -> Response:
        """The coach's plan, from the cards that have been seen. Asking unranks the game."""
        game = own_game(player_of(request), game_id)
        return Response(advice_view(*advice.give_advice(game)))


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

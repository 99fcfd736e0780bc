"""Hints, advice, reviews and analyses. The last two are only of public games."""

from typing import Annotated

from django.utils.translation import gettext, ngettext
from msgspec import Meta, Struct

from games.coach.services.advice import Hint
from games.engine import UNSEEN, Sight
from games.engine.errors import Phrase
from games.models import Analysis, Mistake, Review
from games.solver.coach.findings import Advice
from games.solver.coach.judging.analysis import Ending
from games.solver.coach.judging.practice import Mark
from games.solver.coach.judging.themes import Theme
from games.solver.coach.wording.sentences import cards_named
from games.solver.verdicts import Verdict


class SeenStockView(Struct):
    """Null stands for a card that has never been face up."""

    waste: list[str]  # the top card last
    stock: list[str | None]  # the next card first


class AdviceView(Struct):
    seq: int
    move: str | None
    plan: list[str]
    chance: float
    reason: str
    cards: list[str]
    seen: SeenStockView


class ChanceView(Struct):
    seq: int
    chance: float


class MistakeView(Struct):
    seq: int
    move: str
    better: str
    loss: float
    plan: list[str]
    chance: float
    reason: str
    theme: Theme
    cause: str
    cards: list[str]


class AnalysisView(Struct):
    accuracy: float
    chances: list[ChanceView]
    mistakes: list[MistakeView]
    ending: Ending


class WorkingView(Struct):
    status: str = "working"


class MarkView(Struct):
    mark: Mark


def advice_view(seq: int, sight: Sight, advice: Advice) -> AdviceView:
    plan = [str(move) for move in advice.plan]
    stock = [None if card == UNSEEN else card for card in sight.board.stock]
    return AdviceView(
        seq=seq,
        move=next(iter(plan), None),
        plan=plan,
        chance=advice.chance,
        reason=advice.reason.words(gettext, ngettext),
        cards=cards_named(advice.reason),
        seen=SeenStockView(list(sight.board.waste), stock),
    )


def mistake_view(mistake: Mistake) -> MistakeView:
    plan = mistake.plan.split()
    return MistakeView(
        seq=mistake.seq,
        move=mistake.move,
        better=plan[0],
        loss=mistake.loss,
        plan=plan,
        chance=mistake.chance,
        reason=Phrase(*mistake.reason).words(gettext, ngettext),
        theme=Theme(mistake.theme),
        cause=Phrase(*mistake.cause).words(gettext, ngettext) if mistake.cause else "",
        cards=mistake.cards.split(),
    )


def analysis_view(analysis: Analysis) -> AnalysisView:
    mistakes = [each for each in analysis.mistakes.all() if each.version == analysis.version]
    return AnalysisView(
        accuracy=analysis.accuracy or 0,
        chances=[ChanceView(*pair) for pair in analysis.chances],
        mistakes=[mistake_view(mistake) for mistake in mistakes],
        ending=Ending(analysis.ending),
    )


class HintView(Struct):
    seq: int
    verdict: Verdict
    move: str | None
    undos: int | None


class WinnablePosition(Struct):
    seq: int
    line: list[str]


class ReviewView(Struct):
    verdict: Verdict
    lost_at: int | None
    line: list[str]
    sure: bool
    last_winnable: WinnablePosition | None


def hint_view(hint: Hint) -> HintView:
    return HintView(hint.seq, hint.verdict, hint.move and str(hint.move), hint.undos)


def review_view(review: Review) -> ReviewView:
    line, seq = review.line.split(), review.winnable_seq
    return ReviewView(
        verdict=Verdict(review.verdict),
        lost_at=review.lost_at,
        line=line if review.is_sure else [],
        sure=review.is_sure,
        last_winnable=None if seq is None else WinnablePosition(seq, line),
    )


class AnswerRequest(Struct):
    moves: Annotated[list[str], Meta(min_length=1, max_length=200)]

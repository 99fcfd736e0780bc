"""What the coach says. Advice is worked out from seen cards alone; the rest is of public games."""

from django.utils.translation import gettext
from msgspec import Struct

from games.engine.errors import Phrase
from games.models import Analysis, Mistake
from games.solver.coach.analysis import Ending
from games.solver.coach.findings import Advice
from games.solver.coach.practice import Mark


class AdviceView(Struct):
    seq: int
    move: str | None
    plan: list[str]
    chance: float
    reason: str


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


class AnalysisView(Struct):
    accuracy: float
    chances: list[ChanceView]
    mistakes: list[MistakeView]
    ending: Ending


class WorkingView(Struct):
    status: str = "working"


class MarkView(Struct):
    mark: Mark


def advice_view(seq: int, advice: Advice) -> AdviceView:
    plan = [str(move) for move in advice.plan]
    return AdviceView(
        seq, next(iter(plan), None), plan, advice.chance, advice.reason.words(gettext)
    )


def mistake_view(mistake: Mistake) -> MistakeView:
    plan, reason = mistake.plan.split(), Phrase(*mistake.reason).words(gettext)
    return MistakeView(
        mistake.seq, mistake.move, plan[0], mistake.loss, plan, mistake.chance, reason
    )


def analysis_view(analysis: Analysis) -> AnalysisView:
    return AnalysisView(
        accuracy=analysis.accuracy or 0,
        chances=[ChanceView(*pair) for pair in analysis.chances],
        mistakes=[mistake_view(mistake) for mistake in analysis.mistakes.all()],
        ending=Ending(analysis.ending),
    )

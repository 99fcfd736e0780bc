"""The mistakes that a player can practise."""

from django.db.models import Q, QuerySet
from msgspec import Struct

from accounts.models import Player
from games.coach.reasons import CoachReason
from games.common.errors import NotFoundError
from games.models import Mistake
from games.models.analysis import ANALYSIS_VERSION
from games.solver.coach.judging.themes import Theme


class Selection(Struct, frozen=True):
    """Which mistakes a round of practice goes through."""

    theme: Theme | None = None
    again: bool = False  # the solved ones too


UNSOLVED = Selection()


def mistakes_to_practise(player: Player, selection: Selection = UNSOLVED) -> QuerySet[Mistake]:
    """The latest game's first."""
    mistakes = _mistakes_of(player).filter(version=ANALYSIS_VERSION)
    if selection.theme:
        mistakes = mistakes.filter(theme=selection.theme.value)
    if not selection.again:
        mistakes = mistakes.filter(is_solved=False)
    return mistakes.order_by("-analysis_id", "seq")


def next_to_practise(player: Player, mistake: Mistake, selection: Selection) -> Mistake | None:
    game_id = mistake.analysis_id
    later = Q(analysis_id__lt=game_id) | Q(analysis_id=game_id, seq__gt=mistake.seq)
    return mistakes_to_practise(player, selection).filter(later).first()


def own_mistake(player: Player, game_id: str, seq: int) -> Mistake:
    for mistake in _mistakes_of(player).filter(analysis__game__public_id=game_id, seq=seq):
        return mistake
    raise NotFoundError(CoachReason.NO_SUCH_MISTAKE)


def _mistakes_of(player: Player) -> QuerySet[Mistake]:
    return Mistake.objects.filter(analysis__game__player=player).select_related("analysis__game")

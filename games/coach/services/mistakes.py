"""Stores the mistakes that an analysis names, in place of an earlier analysis's."""

from collections.abc import Iterator

from django.db.models import Q

from games.models import Analysis, Mistake
from games.models.solved import write_line
from games.solver.coach.judging.analysis import Mistake as Found


def replace_mistakes(analysis: Analysis, found: list[Found]) -> None:
    """One that was solved is kept, and a new one at or near its move counts as solved."""
    earlier = analysis.mistakes
    solved = set(_nearest(found, list(earlier.filter(is_solved=True))))
    earlier.filter(Q(is_solved=False) | Q(seq__in=[each.seq for each in found])).delete()
    Mistake.objects.bulk_create(
        Mistake(
            analysis=analysis,
            seq=each.seq,
            move=str(each.move),
            plan=write_line(each.plan),
            reason=each.reason,
            chance=round(each.chance, 4),
            loss=round(each.loss, 4),
            theme=each.cause.theme.value,
            cause=each.cause.sentence,
            cards=" ".join(each.cause.cards),
            is_solved=each.seq in solved,
        )
        for each in found
    )


def _nearest(found: list[Found], earlier: list[Mistake]) -> Iterator[int]:
    """For each earlier mistake, the seq of the new one that stands for it, if one does."""
    for old in earlier:
        if near := [(abs(new.seq - old.seq), new.seq) for new in found if old.seq in new.near]:
            yield min(near)[1]

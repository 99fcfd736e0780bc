"""Ended rounds' points, which are counted once and stored.

They are stored as if every entrant counted, so a ban or a removal leaves them valid: whoever reads
them leaves those entrants out. Anything else that alters a result deletes its round's row
(`mark_results_changed` in services/changes.py), and the next reader stores it again.
"""

from collections.abc import Iterator, Sequence

from django.db import transaction
from msgspec import Struct, msgpack

from games.common.paging import paced
from games.events.queries.results import Placing, placings_in
from games.models import Event, Round, RoundPoints


class Points(Struct):
    """One round's, by entrant. Stored rows have this shape: to change it, delete them all."""

    numerators: dict[int, int]  # as in `RoundScore`
    void: list[int]
    via_api: list[int]


def points_from(placings: dict[int, Placing]) -> Points:
    return Points(
        {pk: each.round_score.numerator for pk, each in placings.items() if each.round_score},
        [pk for pk, each in placings.items() if not each.round_score],
        [pk for pk, each in placings.items() if each.result.via_api],
    )


def stored_points(event: Event, rounds: Sequence[Round]) -> Iterator[Points]:
    """For each of these ended rounds. The call stores any that are missing, one at a time."""
    packed = dict(RoundPoints.objects.filter(round__in=rounds).values_list("round", "packed"))
    if missing := [each for each in rounds if each.pk not in packed]:
        players = dict(event.entrants.values_list("pk", "player"))
        for each in paced(missing):
            points = points_from(placings_in(each, event.is_league, players))
            packed[each.pk] = encoded = msgpack.encode(points)
            _store(each, encoded)
    return (msgpack.decode(packed[each.pk], type=Points) for each in rounds)


@transaction.atomic
def _store(round_: Round, packed: bytes) -> None:
    """Unless a result was altered since `round_` was read, and so perhaps during the count."""
    unchanged = Round.objects.filter(pk=round_.pk, revision=round_.revision)
    if unchanged.select_for_update(no_key=True).exists():
        RoundPoints(round=round_, packed=packed).save()

"""A *lookalike* is a deal that a player chose, and that may be a copy of one still in play.

It takes that deal's `secret_until`, so every route that guards secret cards guards it too. When the
deal ends, the lookalike is checked against the others in play, and its sockets are notified.

Decks are compared by the ranks of their seven face-up cards, since swapping suits gives the same
game.
"""

from datetime import datetime
from itertools import accumulate
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone

from games.common import broadcast
from games.engine import Status
from games.engine.board import COLUMNS
from games.models import Daily, Game, Round
from games.models.daily import ATTEMPT_TIME
from games.models.game import FRESH_SOURCES

M = TypeVar("M", bound=Model)

# Each row of the deal starts with a face-up card, and a stored deck has three characters a card.
_OPENING_RANKS = [3 * place for place in accumulate(range(COLUMNS, 1, -1), initial=0)]
# Raw SQL, since SQLite uses the index `lookalikes` only if the kinds are literals.
_SECRET_LOOKALIKES = f"""
    SELECT * FROM {Game._meta.db_table}
    WHERE kind IN ('solo', 'offline') AND secret_until > %s AND deck LIKE %s
"""


def secret_until_for(deck: str) -> datetime | None:
    """The latest time at which a deal in play that looks like this deck becomes public."""
    now, pattern = timezone.now(), _pattern(deck)
    dailies = Daily.objects.filter(day__range=((now - ATTEMPT_TIME).date(), now.date()))
    ends = [daily.secret_until for daily in dailies if _pattern(daily.deck) == pattern]
    ends += [each.secret_until for each in _alike(Round.objects.filter(ended_at=None), pattern)]
    timed = Game.objects.filter(status=Status.PLAYING, deadline__gt=now, source__in=FRESH_SOURCES)
    ends += filter(None, _alike(timed, pattern).values_list("deadline", flat=True))
    return max(ends, default=None)


def release_lookalikes(deck: str, deadline: datetime) -> None:
    """For a deal that has ended, perhaps before its deadline."""
    now = timezone.now()
    if now < deadline and (
        games := list(Game.objects.raw(_SECRET_LOOKALIKES, [now, _pattern(deck)]))
    ):
        # After the commit: their rows may be locked by a move that waits for this transaction.
        transaction.on_commit(lambda: _recheck(games), robust=True)


def recheck_lookalikes() -> None:
    """A chore, for a deal that was deleted, or that ended just as its lookalike was dealt."""
    _recheck(list(Game.objects.raw(_SECRET_LOOKALIKES, [timezone.now(), "%"])))


def _recheck(games: list[Game]) -> None:
    """Each stays secret for as long as any deal that it looks like is in play."""
    decks = {_pattern(game.deck): game.deck for game in games}
    ends = {pattern: secret_until_for(deck) for pattern, deck in decks.items()}
    now = timezone.now()
    for game in games:
        until = ends[_pattern(game.deck)] or now
        if game.secret_until and until < game.secret_until:
            Game.objects.filter(pk=game.pk, secret_until__gt=until).update(secret_until=until)
            broadcast.publish(broadcast.game_topic(game.public_id))


def _pattern(deck: str) -> str:
    """For SQL's LIKE."""
    return "".join(letter if at in _OPENING_RANKS else "_" for at, letter in enumerate(deck))


def _alike(deals: QuerySet[M], pattern: str) -> QuerySet[M]:
    return deals.extra(where=["deck LIKE %s"], params=[pattern])  # the ORM has no lookup for it

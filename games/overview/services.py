"""The order of an export: a player's, or with no player the whole site's. It is append-only, and
each export first appends the games that it lacks, so a reader who resumes `after` a game
misses none.

Sorting by a date would not work. An offline game is dated by its device, a guest's game joins an
account long after it ended, and transactions do not commit in the order of their timestamps.
"""

from django.db import connection, transaction
from django.db.models import Exists, Max, OuterRef, QuerySet, Window
from django.db.models.functions import Coalesce, Greatest

from accounts.models import Player
from games.common.batches import in_batches
from games.models.game import ExportEntry, Game
from games.play.queries.games import public_games

_READ_AT_ONCE = 50_000  # ids, of about 80 bytes each
_ADVISORY_LOCK_ID = 54
# When a game became public, to sort those that are appended together. An offline game's dates are
# its device's, so it counts as no earlier than the start of any game that was stored before it.
_PUBLIC_SINCE = Greatest(
    Coalesce("ended_at", "created_at"),
    Coalesce("secret_until", "created_at"),
    Window(Max("created_at"), order_by="pk"),
)


def extend_export(player: Player | None) -> None:
    """Appends the public games that the export lacks."""
    games = public_games().filter(player=player) if player else public_games()
    listed = ExportEntry.objects.filter(player=player, public_id=OuterRef("public_id"))
    missing = games.filter(~Exists(listed)).annotate(since=_PUBLIC_SINCE).order_by("since", "pk")
    while ids := list(missing.values_list("public_id", flat=True)[:_READ_AT_ONCE]):
        for batch in in_batches(ids, most=500):
            _append([ExportEntry(player=player, public_id=each) for each in batch])
        if len(ids) < _READ_AT_ONCE:  # on a busy site, there would always be one more
            return


@transaction.atomic
def _append(entries: list[ExportEntry]) -> None:
    """One transaction at a time, or a reader could pass an entry that has yet to be committed."""
    if connection.vendor == "postgresql":  # SQLite has one writer anyway
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK_ID])
    ExportEntry.objects.bulk_create(entries, ignore_conflicts=True)


def position_of(public_id: str, player: Player | None) -> int | None:
    entry = ExportEntry.objects.filter(player=player, public_id=public_id).first()
    return entry.pk if entry else None


def entries_after(
    position: int, games: QuerySet[Game], player: Player | None
) -> QuerySet[ExportEntry]:
    # As a subquery, so that the entries are read along their index and need no sorting.
    is_wanted = Exists(games.filter(public_id=OuterRef("public_id")))
    return ExportEntry.objects.filter(is_wanted, player=player, pk__gt=position)

"""Reads the order of an export: a player's, or with no player the whole site's."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from games.models.game import ExportEntry, Game


def position_of(public_id: str, player: Player | None) -> int | None:
    entry = ExportEntry.objects.filter(player=player, public_id=public_id).first()
    return entry.pk if entry else None


def entries_after(
    position: int, games: QuerySet[Game], player: Player | None
) -> QuerySet[ExportEntry]:
    # As a subquery, so that the entries are read along their index and need no sorting.
    is_wanted = Exists(games.filter(public_id=OuterRef("public_id")))
    return ExportEntry.objects.filter(is_wanted, player=player, pk__gt=position)

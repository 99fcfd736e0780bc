"""Before a player is deleted, copies their results to `KeptResult` rows and unlinks their entries,
so that nobody else's points change."""

from contextlib import suppress

from django.db.models import F, QuerySet

from accounts.models import Player
from games.common.errors import NotFoundError
from games.engine import Status
from games.events.queries.events import entrant_of, games_in
from games.events.services.changes import locked, mark_changed
from games.models import Entrant, Event, Game, KeptResult


def anonymise_entries(player: Player) -> None:
    """Call it before any of their games is deleted."""
    for event_id in list(player.entries.order_by("event").values_list("event", flat=True)):
        with suppress(NotFoundError), locked(event_id) as event:  # or deleted with its club
            if entrant := entrant_of(event, player.pk):
                games = games_in(event, player.pk)
                # A banned player's results count for nothing, and must not come back.
                anonymise(event, entrant, games if player.is_active else games.none())


def anonymise(event: Event, entrant: Entrant, games: QuerySet[Game]) -> None:
    """Unlinks the entry from its player, and leaves it a copy of these games' results. An entry
    with none is deleted. The caller holds the event's lock."""
    results = [
        KeptResult(
            entrant=entrant,
            round_id=game.round_id,
            status=Status.WON if game.status == Status.WON else Status.LOST,
            home=game.home,
            score=game.score,
            ms=game.ms,
            via_api=game.via_api,
            voided=game.voided,
            void_reason=None if game.void_reason is None else "",  # it may name them
        )
        for game in games.filter(ranked=True).annotate(void_reason=F("annulment__reason"))
    ]
    if results:
        KeptResult.objects.bulk_create(results)
        games.update(ranked=False)  # the copy is what counts, even if the game goes to an account
        entrant.player, entrant.nickname, entrant.name_key = None, "", ""
        if not event.ended_at:
            entrant.withdraw()
        entrant.save()
    else:
        entrant.delete()
    mark_changed(Event.objects.filter(pk=event.pk), points_unchanged=True)

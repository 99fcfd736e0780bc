"""One player's attempt at a round of an event. It is secret until the round ends."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils.translation import pgettext_lazy

from games.common.errors import ForbiddenError
from games.engine import Move, State, Status
from games.events.reasons import EventReason
from games.events.services import news
from games.events.services.changes import mark_changed, mark_results_changed
from games.models import Annulment, Event, Game, Kind, Round
from games.models.daily import PEEK_COST
from games.models.mode import Mode, Terms, register


@register
class EventMode(Mode):
    kind = Kind.EVENT.value
    # Never the event's own name, since anyone may see this on a profile or a replay.
    name = pgettext_lazy("a league or a tournament", "Event")

    def terms(self, game: Game) -> Terms:
        assert game.round is not None
        event, start = game.round.event, min(game.created_at, game.round.clocks_by)
        return Terms(
            ranked=True,
            peek_cost=PEEK_COST if event.is_league else 0,
            clock_at=start,
            deadline=start + timedelta(seconds=event.seconds),
            secret_until=game.round.secret_until,
        )

    def url(self, game: Game) -> str | None:
        return game.round.event.get_absolute_url() if game.round else None

    def check_move(self, game: Game, state: State, move: Move, via_api: bool) -> None:
        # A query, but only for a game's first move by token: one that is accepted marks the game.
        is_first = via_api and not game.via_api and game.round_id
        if is_first and Event.objects.filter(rounds=game.round_id, allows_programs=False).exists():
            raise ForbiddenError(EventReason.NO_PROGRAMS)

    def on_end(self, games: Sequence[Game]) -> None:
        # After the commit, or two last games that end at once would each see the other as open.
        round_ids = {game.round_id for game in games if game.round_id}
        transaction.on_commit(lambda: _mark_changed_if_last(round_ids), robust=True)

    def on_void(self, game: Game, voided: bool) -> Iterable[Game]:
        changing = Game.objects.filter(pk=game.pk, round__isnull=False, voided=not voided)
        if game.round_id and changing.exists():
            if game.ranked and (voided or not Annulment.objects.filter(game=game).exists()):
                news.void_changed(game, voided)
            mark_results_changed(Round.objects.filter(pk=game.round_id))
            mark_changed(Event.objects.filter(rounds=game.round_id))
        return [game]


def _mark_changed_if_last(round_ids: set[int]) -> None:
    for round_id in round_ids:
        if not Game.objects.filter(round=round_id, status=Status.PLAYING).exists():
            mark_changed(Event.objects.filter(rounds=round_id))

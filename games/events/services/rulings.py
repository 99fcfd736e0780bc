"""An organiser's rulings on entrants and their results. Each can be taken back."""

from accounts.models import Player
from games.common import wording
from games.common.errors import first_or_404
from games.events.queries.events import games_in, is_open_to
from games.events.reasons import EventReason
from games.events.services import news
from games.events.services.changes import locked, mark_changed, mark_results_changed
from games.events.services.entries import resign_and_update
from games.models import Annulment, Entrant, Event, Game, KeptResult, Notification
from games.social.services import notifications

_LONGEST_REASON = 200


def set_removed(event: Event, entrant_id: int, removed: bool) -> None:
    """While they are removed, the standings are as if they had never entered."""
    with locked(event.pk) as event:
        entrant = _entrant(event, entrant_id)
        if removed == (entrant.state == Entrant.State.REMOVED):
            return
        if removed:
            entrant.returns_withdrawn = entrant.state == Entrant.State.WITHDRAWN
            entrant.state = Entrant.State.REMOVED
        else:
            has_left_club = entrant.player_id and not is_open_to(event, entrant.player_id)
            is_out = entrant.returns_withdrawn or has_left_club
            entrant.state = Entrant.State.WITHDRAWN if is_out else Entrant.State.ENTERED
        entrant.save()
        if entrant.player_id:
            _notify_of_removal(event, entrant.player_id, removed)
        mark_changed(Event.objects.filter(pk=event.pk))
    if removed and entrant.player_id:
        resign_and_update([event.pk], entrant.player_id)


def void(event: Event, number: int, entrant_id: int, organiser: Player, reason: str) -> None:
    """The round is scored as if they had missed it. It was still their one attempt."""
    reason = wording.one_line(reason, _LONGEST_REASON, EventReason.BAD_VOID_REASON)
    with locked(event.pk) as event:
        result = _result(event, entrant_id, number)
        mark_results_changed(event.rounds.filter(number=number))
        if isinstance(result, KeptResult):
            result.void_reason = reason
            result.save()
        else:
            ruling = {"reason": reason, "organiser": organiser}
            _, is_new = Annulment.objects.update_or_create(game=result, defaults=ruling)
            if is_new:
                news.void_changed(result, voided=True)
        mark_changed(Event.objects.filter(pk=event.pk))


def restore(event: Event, number: int, entrant_id: int) -> None:
    """Takes back an organiser's void. An operator's stays."""
    with locked(event.pk) as event:
        result = _result(event, entrant_id, number)
        mark_results_changed(event.rounds.filter(number=number))
        if isinstance(result, KeptResult):
            result.void_reason = None
            result.save()
        else:
            deleted, _ = Annulment.objects.filter(game=result).delete()
            if deleted and not result.voided:
                news.void_changed(result, voided=False)
        mark_changed(Event.objects.filter(pk=event.pk))


def _notify_of_removal(event: Event, player_id: int, removed: bool) -> None:
    kinds = Notification.Kind.REMOVED, Notification.Kind.READMITTED
    notifications.withdraw(player=player_id, kind__in=kinds, path=event.get_absolute_url())
    news.notify_player(event, player_id, kinds[0] if removed else kinds[1])


def _entrant(event: Event, entrant_id: int) -> Entrant:
    return first_or_404(event.entrants.filter(pk=entrant_id), EventReason.NO_SUCH_ENTRANT)


def _result(event: Event, entrant_id: int, number: int) -> Game | KeptResult:
    entrant = _entrant(event, entrant_id)
    if entrant.player_id:
        games = games_in(event, entrant.player_id).filter(ranked=True, round__number=number)
        return first_or_404(games, EventReason.NO_SUCH_RESULT)
    kept = entrant.kept_results.filter(round__number=number)
    return first_or_404(kept, EventReason.NO_SUCH_RESULT)

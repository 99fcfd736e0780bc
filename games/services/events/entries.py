"""Who is in an event, and an organiser's rulings on them."""

import itertools

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.engine import MalformedError, Status
from games.errors import ForbiddenError, NotFoundError
from games.models import Annulment, Entrant, Event, Game, Notification
from games.models.club import MEMBERS
from games.models.event import MOST_ENTERED, MOST_ENTRANTS
from games.reasons import Reason
from games.selectors.clubs import role_in
from games.selectors.events import entry_of
from games.selectors.friends import is_blocked
from games.services import notifications, wording
from games.services.events import news
from games.services.events.changes import announce, locked, touch
from games.services.play import resign
from games.services.races.seats import guest_name

_LONGEST_REASON = 200


def join(event: Event, player: Player, nickname: str = "") -> None:
    """Joining again changes nothing, except that a guest may change their name."""
    with locked(event.pk) as event:
        entrant = entry_of(event, player.pk) or Entrant(event=event, player=player)
        if entrant.state == Entrant.State.REMOVED:
            raise ForbiddenError(Reason.REMOVED_FROM_EVENT)
        if entrant.pk is None or entrant.state == Entrant.State.WITHDRAWN or event.ended_at:
            _require_a_place(event, player, is_new=entrant.pk is None)
        if player.is_guest and (nickname or not entrant.nickname):
            entrant.nickname = _free_nickname(event, player, nickname)
        entrant.name_key = wording.name_key(entrant.nickname or player.username)
        entrant.state = Entrant.State.ENTERED
        entrant.save()
        announce(event.pk)


def leave(event: Event, player: Player) -> None:
    """Rounds that they have begun still count, so nobody else's points change."""
    with locked(event.pk) as event:
        entered = event.entrants.filter(player=player, state=Entrant.State.ENTERED)
        if event.ended_at or not entered:
            return
        if _games_in(event, player.pk).exists():
            entered.update(state=Entrant.State.WITHDRAWN)
        else:
            entered.delete()
    _close_entry(event, player.pk)


def set_removed(event: Event, entrant_id: int, removed: bool) -> None:
    """While they are removed, the standings are as if they had never entered."""
    with locked(event.pk) as event:
        entrant = _entrant(event, entrant_id)
        if removed:
            if entrant.state == Entrant.State.ENTERED:
                news.tell(event, {entrant.player_id}, Notification.Kind.REMOVED)
            entrant.state = Entrant.State.REMOVED
        elif entrant.state == Entrant.State.REMOVED:
            is_welcome = _is_open_to(event, entrant.player_id)
            entrant.state = Entrant.State.ENTERED if is_welcome else Entrant.State.WITHDRAWN
            outdated = {"kind": Notification.Kind.REMOVED, "path": event.get_absolute_url()}
            notifications.withdraw(entrant.player_id, **outdated)
        entrant.save(update_fields=["state"])
        touch(Event.objects.filter(pk=event.pk))
    if removed:
        _close_entry(event, entrant.player_id)


@transaction.atomic
def void(event: Event, number: int, entrant_id: int, organiser: Player, reason: str) -> None:
    """The round is scored as if they had missed it. It was still their one attempt."""
    reason = wording.one_line(reason, _LONGEST_REASON, Reason.BAD_VOID_REASON)
    entrant = _entrant(event, entrant_id)
    ruling = {"reason": reason, "organiser": organiser}
    _, is_new = Annulment.objects.update_or_create(game=_result(entrant, number), defaults=ruling)
    if is_new and _is_open_to(event, entrant.player_id):
        news.tell(event, {entrant.player_id}, Notification.Kind.RESULT_VOIDED, f"rounds/{number}/")
    touch(Event.objects.filter(pk=event.pk))


@transaction.atomic
def restore(event: Event, number: int, entrant_id: int) -> None:
    """Takes back an organiser's void. An operator's stays."""
    Annulment.objects.filter(game=_result(_entrant(event, entrant_id), number)).delete()
    touch(Event.objects.filter(pk=event.pk))


def bring_entries(guest: Player, account: Player) -> None:
    """As a guest logs in, the account takes over their events and their entries, results and all.
    In a round that both have played, the account's stands, so nobody picks the better of two."""
    Event.objects.filter(maker=guest).update(maker=account)
    guest.notifications.update(player=account)
    for entrant in guest.entries.all():
        with locked(entrant.event_id) as event:
            own = entry_of(event, account.pk)
            touch(Event.objects.filter(pk=event.pk))
            if own and Entrant.State.REMOVED in (own.state, entrant.state):
                continue
            if own is None:
                entrant.player, entrant.nickname = account, ""
                entrant.name_key = wording.name_key(account.username)
                entrant.save()
            elif entrant.state == Entrant.State.ENTERED:
                own.state = entrant.state
                own.save()
            played = list(_games_in(event, account.pk).values_list("round", flat=True))
            _games_in(event, guest.pk).exclude(round__in=played).update(player=account)


def stop_playing(player: Player) -> None:
    """After a ban, so that no round waits for them."""
    for game in player.games.filter(round__isnull=False, status=Status.PLAYING):
        resign(game)


def _is_open_to(event: Event, player_id: int) -> bool:
    return not event.club_id or role_in(event.club_id, player_id) in MEMBERS


def _require_a_place(event: Event, player: Player, is_new: bool) -> None:
    if event.ended_at:
        is_cancelled = event.status == Event.Status.CANCELLED
        raise ForbiddenError(Reason.EVENT_CANCELLED if is_cancelled else Reason.EVENT_ENDED)
    if not _is_open_to(event, player.pk):  # removed from its club just now
        raise NotFoundError(Reason.NO_SUCH_EVENT)
    if not (event.club_id or event.is_listed) and is_blocked(player.pk, by=event.maker_id):
        raise ForbiddenError(Reason.NOT_WELCOME)
    if is_new and event.entrants.exclude(state=Entrant.State.REMOVED).count() >= MOST_ENTRANTS:
        raise ForbiddenError(Reason.EVENT_FULL, most=MOST_ENTRANTS)
    entered = player.entries.filter(state=Entrant.State.ENTERED, event__ended_at=None)
    if entered.count() >= MOST_ENTERED:
        raise ForbiddenError(Reason.TOO_MANY_ENTERED, most=MOST_ENTERED)


def _free_nickname(event: Event, guest: Player, wanted: str) -> str:
    def is_free(name: str) -> bool:
        return not event.entrants.filter(name_key=wording.name_key(name)).exclude(player=guest)

    if not (name := wording.nickname(wanted)):
        return next(filter(is_free, map(guest_name, itertools.count(event.entrants.count() + 1))))
    if not is_free(name):
        raise MalformedError(Reason.ENTRANT_NAME_TAKEN, name=name)
    return name


def _close_entry(event: Event, player_id: int) -> None:
    for game in _games_in(event, player_id).filter(status=Status.PLAYING):
        resign(game)
    touch(Event.objects.filter(pk=event.pk))


def _games_in(event: Event, player_id: int) -> QuerySet[Game]:
    return Game.objects.filter(round__in=event.rounds.all(), player=player_id)


def _entrant(event: Event, entrant_id: int) -> Entrant:
    if entrant := event.entrants.filter(pk=entrant_id).first():
        return entrant
    raise NotFoundError(Reason.NO_SUCH_ENTRANT)


def _result(entrant: Entrant, number: int) -> Game:
    games = _games_in(entrant.event, entrant.player_id)
    if game := games.filter(round__number=number, ranked=True).first():
        return game
    raise NotFoundError(Reason.NO_SUCH_RESULT)

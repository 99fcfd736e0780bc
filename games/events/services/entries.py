"""Who is in an event: joining, leaving, a guest's login, and a player's deletion."""

import itertools
from contextlib import suppress

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.authentication import Caller
from accounts.models import Player
from accounts.spelling import looks
from games.common import wording
from games.common.errors import ForbiddenError, NotFoundError, isolated
from games.common.paging import paced
from games.common.wording import guest_name
from games.engine import MalformedError, Status
from games.events.queries.events import entrant_of, games_in, is_open_to
from games.events.reasons import EventReason
from games.events.services.changes import announce, locked, mark_changed, mark_results_changed
from games.events.services.dealing import admission_refusal
from games.events.services.plans import schedule_sequel
from games.models import Entrant, Event, Game, KeptResult, Round
from games.models.event import MOST_ENTERED, MOST_ENTRANTS
from games.models.names import visible_text
from games.play.services.endings import resign
from games.races.reasons import RaceReason
from games.social.queries import is_blocked

_LONGEST_KEY = 80


def join(event: Event, player: Player, nickname: str = "", via_api: bool = False) -> None:
    """Joining again changes nothing, except that a guest may change their name."""
    # Comparing it with 2,000 names is slow, so under the lock only newer names are left to compare.
    unlike = _names_unlike(nickname, event, player) if player.is_guest and nickname else set()
    with locked(event.pk) as event:
        if refusal := admission_refusal(event, Caller(player, via_api)):
            raise refusal
        entrant = entrant_of(event, player.pk) or Entrant(event=event, player=player)
        if entrant.state == Entrant.State.REMOVED:
            raise ForbiddenError(EventReason.REMOVED_FROM_EVENT)
        if entrant.pk is None or entrant.state == Entrant.State.WITHDRAWN or event.ended_at:
            _require_eligible(event, player, is_new=entrant.pk is None)
        if player.is_guest and (nickname or not entrant.nickname):
            entrant.nickname = _free_nickname(event, player, nickname, unlike)
        entrant.name_key = name_key(entrant.nickname or player.username)
        entrant.state = Entrant.State.ENTERED
        entrant.save()
        if event.status == Event.Status.RUNNING:  # a late entrant revives an abandoned series
            schedule_sequel(event)
        announce(event.pk)


@transaction.atomic
def leave(events: QuerySet[Event], player: Player) -> None:
    """Rounds that they have begun still count, so nobody else's points change."""
    # Locks every event, not only those entered, so that a concurrent join finishes first.
    unended = events.filter(ended_at=None).select_for_update(no_key=True).order_by("pk")
    entries = player.entries.filter(event__in=list(unended.values_list("pk", flat=True)))
    left = list(entries.values_list("event", flat=True))
    games = player.games.filter(round__in=Round.objects.filter(event__in=left))
    entered = entries.filter(state=Entrant.State.ENTERED)
    entered.exclude(event__in=games.values("round__event")).delete()
    entered.update(state=Entrant.State.WITHDRAWN)
    entries.filter(state=Entrant.State.REMOVED).update(returns_withdrawn=True)
    transaction.on_commit(lambda: resign_and_update(left, player.pk))


def resign_and_update(event_ids: list[int], player_id: int) -> None:
    """After a departure has been committed. A game that fails to end is left to its deadline."""
    games = Game.objects.filter(round__event__in=event_ids, player=player_id)
    for game in games.filter(status=Status.PLAYING):
        with isolated(f"game {game.pk}"):
            resign(game)
    mark_changed(Event.objects.filter(pk__in=event_ids))


def move_entries(guest: Player, account: Player) -> None:
    """As a guest logs in, the account takes over their events and their entries, results and all.
    No finished event, and no round that has ended, changes its points."""
    Event.objects.filter(maker=guest).update(maker=account)
    for event_id in list(guest.entries.values_list("event", flat=True)):
        with locked(event_id) as event:
            if (entrant := entrant_of(event, guest.pk)) is None:
                continue
            if account_entry := entrant_of(event, account.pk):
                _merge_entries(event, entrant, account_entry)
                continue
            entrant.player, entrant.nickname = account, ""
            entrant.name_key = name_key(account.username)
            entrant.save()
            mark_results_changed(event.rounds.all(), points_unchanged=True)
            games_in(event, guest.pk).update(player=account)
            mark_changed(Event.objects.filter(pk=event.pk), points_unchanged=True)


def anonymise_entries(player: Player) -> None:
    """Before a player or any of their games is deleted, copies their results to `KeptResult` rows
    and unlinks their entries, so that nobody else's points change."""
    for event_id in list(player.entries.order_by("event").values_list("event", flat=True)):
        with suppress(NotFoundError), locked(event_id) as event:  # or deleted with its club
            if entrant := entrant_of(event, player.pk):
                games = games_in(event, player.pk)
                if not player.is_active:  # their results count for nothing, and must not come back
                    mark_results_changed(event.rounds.filter(pk__in=games.values("round")))
                    games = games.none()
                _anonymise(event, entrant, games)


def resign_event_games(player: Player) -> None:
    """After a ban or before a deletion, so that no round waits for them."""
    for game in player.games.filter(round__isnull=False, status=Status.PLAYING):
        resign(game)


def name_key(name: str) -> str:
    """Equal for names that look alike, so that an index can find a free default name."""
    return looks(visible_text(name).casefold())[0][:_LONGEST_KEY]


def _merge_entries(event: Event, guest_entry: Entrant, account_entry: Entrant) -> None:
    """In a round that both have played the account's result stands, so nobody picks the better of
    two. The guest's results that are left in ended rounds are kept as a former player's."""
    assert guest_entry.player_id is not None
    assert account_entry.player_id is not None
    games = games_in(event, guest_entry.player_id)
    if not event.ended_at and Entrant.State.REMOVED not in (account_entry.state, guest_entry.state):
        if guest_entry.state == Entrant.State.ENTERED:
            account_entry.state = guest_entry.state
            account_entry.save()
        played = list(games_in(event, account_entry.player_id).values_list("round", flat=True))
        moving = games.exclude(round__in=played)
        mark_results_changed(event.rounds.filter(pk__in=moving.values("round")))
        moving.update(player=account_entry.player_id)
    _anonymise(event, guest_entry, games.filter(round__ended_at__isnull=False))


def _require_eligible(event: Event, player: Player, is_new: bool) -> None:
    if event.ended_at:
        is_cancelled = event.status == Event.Status.CANCELLED
        raise ForbiddenError(
            EventReason.EVENT_CANCELLED if is_cancelled else EventReason.EVENT_ENDED
        )
    if not is_open_to(event, player.pk):  # removed from its club just now
        raise NotFoundError(EventReason.NO_SUCH_EVENT)
    if not (event.club_id or event.is_listed) and is_blocked(player.pk, by=event.maker_id):
        raise ForbiddenError(RaceReason.NOT_WELCOME)
    if is_new and event.entrants.exclude(state=Entrant.State.REMOVED).count() >= MOST_ENTRANTS:
        raise ForbiddenError(EventReason.EVENT_FULL, most=MOST_ENTRANTS)
    entered = player.entries.filter(state=Entrant.State.ENTERED, event__ended_at=None)
    if entered.count() >= MOST_ENTERED:
        raise ForbiddenError(EventReason.TOO_MANY_ENTERED, most=MOST_ENTERED)


def _free_nickname(event: Event, guest: Player, wanted: str, unlike: set[str]) -> str:
    def is_free(name: str) -> bool:
        return not event.entrants.filter(name_key=name_key(name)).exclude(player=guest)

    if not (name := wording.nickname(wanted)):
        return next(filter(is_free, map(guest_name, itertools.count(event.entrants.count() + 1))))
    if wording.is_taken(name, _other_names(event, guest) - unlike):
        raise MalformedError(EventReason.ENTRANT_NAME_TAKEN, name=name)
    return name


def _names_unlike(wanted: str, event: Event, guest: Player) -> set[str]:
    try:
        name = wording.nickname(wanted)
    except MalformedError:  # `join` has other refusals to give first
        return set()
    others = paced(_other_names(event, guest))
    return {other for other in others if not wording.is_taken(name, [other])}


def _other_names(event: Event, guest: Player) -> set[str]:
    others = event.entrants.exclude(player=guest).values_list("nickname", "player__username")
    return {nickname or username or "" for nickname, username in others}


def _anonymise(event: Event, entrant: Entrant, games: QuerySet[Game]) -> None:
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
        mark_results_changed(event.rounds.all(), points_unchanged=True)
        KeptResult.objects.bulk_create(results)
        games.update(ranked=False)  # the copy is what counts, even if the game goes to an account
        entrant.player, entrant.nickname, entrant.name_key = None, "", ""
        if not event.ended_at:
            entrant.withdraw()
        entrant.save()
    else:
        entrant.delete()
    mark_changed(Event.objects.filter(pk=event.pk), points_unchanged=True)

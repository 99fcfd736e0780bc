"""/ws/events/CODE/rounds/N/: waits for a tournament's round, and is then the game's own socket.

The players are connected already, and one task deals to them, a batch to a transaction. A request
and a handshake for each player would take several times as long.
"""

import asyncio
from itertools import islice

from django.utils import timezone

from accounts.authentication import Caller
from games.common import broadcast
from games.common.errors import EXPECTED, ForbiddenError, NotFoundError, first_or_404
from games.common.feed import Feed
from games.common.socket import query
from games.events.queries.events import entrant_of, event_access
from games.events.reasons import EventReason
from games.events.services.changes import event_topic
from games.events.services.clock import current
from games.events.services.dealing import deal_refusal, deal_to, require_round
from games.events.sockets.event import seconds_until_due
from games.models import Event
from games.play.queries import states
from games.play.queries.states import Snapshot
from games.play.sockets import GameSocket

_DEALT_AT_ONCE = 40
_SECONDS_BETWEEN_READS = 0.02


class RoundSocket(GameSocket):
    public_id = ""  # until it is dealt

    async def connect(self) -> None:
        await self.accept()
        self.caller = await self.admit()
        route = self.scope["url_route"]["kwargs"]
        event = await query(_tournament_of, self.caller, route["code"], route["number"])
        await self.send_frame("waiting", now=timezone.now())
        key = event.pk, route["number"]
        self.feed = feed = RoundFeed.running.get(key) or RoundFeed(*key)
        feed.subscribers[self] = None
        feed.wake()

    async def start_game(self, outcome: Snapshot | Exception) -> None:
        self.feed = None
        if isinstance(outcome, Exception):
            await self.hang_up(outcome)
            return
        self.public_id = outcome.game.public_id
        self.listener = self.watch(broadcast.game_topic(self.public_id), self.send_state)
        await self.show(outcome)


class RoundFeed(Feed[RoundSocket, None]):
    """Deals to the waiting sockets, in order of arrival, once their round has opened."""

    def __init__(self, event_id: int, number: int) -> None:
        super().__init__((event_id, number))
        self.event_id, self.number = event_id, number
        self.follow(event_topic(event_id), self.wake)

    async def refresh(self) -> float | None:
        batch = list(islice(self.subscribers, _DEALT_AT_ONCE))
        callers = {socket.caller for socket in batch}
        outcomes, wait = await query(_deal, self.event_id, self.number, callers)
        if not outcomes:
            await asyncio.sleep(_SECONDS_BETWEEN_READS)
            return wait
        for socket in batch:
            try:
                if socket in self.subscribers:
                    await socket.start_game(outcomes[socket.caller])
            finally:
                self.remove(socket)  # after the send, since removing the last cancels this task
        return 0


def _tournament_of(caller: Caller, code: str, number: int) -> Event:
    event = event_access(code, caller.player).event
    _require_tournament_round(event, number)
    entrant = entrant_of(event, caller.player.pk)
    if refusal := deal_refusal(event, caller, entrant.state if entrant else None):
        raise refusal
    return event


def _require_tournament_round(event: Event, number: int) -> None:
    require_round(event, number)
    if event.is_league:
        raise ForbiddenError(EventReason.NOT_A_TOURNAMENT)


def _deal(
    event_id: int, number: int, callers: set[Caller]
) -> tuple[dict[Caller, Snapshot | Exception], float | None]:
    """Each player's game or refusal. If the round has not opened: the seconds until it may."""
    try:
        event = current(first_or_404(Event.objects.filter(pk=event_id), EventReason.NO_SUCH_EVENT))
        _require_tournament_round(event, number)  # it may have been edited
    except (ForbiddenError, NotFoundError) as refusal:
        return dict.fromkeys(callers, refusal), None
    if event.rounds_opened < number:
        return {}, seconds_until_due(event)
    outcomes: dict[Caller, Snapshot | Exception] = {}
    for caller, dealt in deal_to(event_id, number, callers).items():
        try:
            if isinstance(dealt, Exception):
                raise dealt
            outcomes[caller] = found = states.snapshot(dealt[0])
            states.remember(found)
        except EXPECTED as refusal:  # a damaged game fails nobody else's
            outcomes[caller] = refusal
    return outcomes, None

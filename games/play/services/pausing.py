"""Stops and restarts the clock of an untimed game. A pause is not logged, and a move ends it."""

from django.db import transaction
from django.utils import timezone

from games.common import broadcast
from games.common.errors import ForbiddenError
from games.engine import Status
from games.models import Game
from games.play.reasons import GameReason


@transaction.atomic
def set_paused(game_id: int, *, paused: bool, sender: broadcast.Listener | None = None) -> None:
    """Does nothing before the first move or after the last. Other sockets are notified."""
    for game in Game.objects.select_for_update().filter(pk=game_id, status=Status.PLAYING):
        if game.deadline is not None:
            raise ForbiddenError(GameReason.NO_PAUSE)
        if game.seq == 0 or paused == (game.clock_at is None):
            return
        game.advance_clock(timezone.now())
        if paused:
            game.clock_at = None
        game.save(update_fields=["ms", "clock_at"])
        broadcast.publish_on_commit(broadcast.game_topic(game.public_id), skip=sender)

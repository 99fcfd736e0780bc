"""The queue in front of SQLite's write lock, and the writer's queue for moves that end games."""

from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.models import Player
from games.engine import Action
from games.play.services import writer
from games.play.services.moves import PendingMove
from klondike_site.sqlite import base


def commit():
    with transaction.atomic():
        Player.objects.create(username="bob")
        assert base._write_lock.locked()


def roll_back():
    with suppress(IntegrityError), transaction.atomic():
        Player.objects.create(username="ann")


def fail_alone():
    with suppress(IntegrityError):
        Player.objects.create(username="ann")


def close_in_a_transaction():
    with transaction.atomic():
        connection.close()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL queues for its own locks")
@pytest.mark.parametrize("write", [commit, roll_back, fail_alone, close_in_a_transaction])
def test_the_lock_is_released_however_a_write_ends(transactional_db, write):
    Player.objects.create(username="ann")
    write()
    assert (base._write_lock.locked(), base._next_in_line.locked()) == (False, False)


def test_a_crowd_of_endings_does_not_hold_up_a_move():
    resigning = [(PendingMove(game, 1, 1, Action.RESIGN), None) for game in range(5)]
    drawing = (PendingMove(9, 1, 1, Action.DRAW), None)
    queue = writer._MoveQueue()
    for waiting in (*resigning, drawing):
        queue.put(waiting)
    batches = [queue.next_batch() for _ in range(3)]
    assert batches == [[drawing, *resigning[:2]], resigning[2:4], resigning[4:]]
    assert not queue

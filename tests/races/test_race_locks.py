"""Voiding a race while its last game ends. Only PostgreSQL has row locks to deadlock on."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.engine import Action
from games.models import Game, Race
from games.play.services.ledger import ledger_for
from games.races.services.voiding import set_race_voided
from tests.backends import wait_until
from tests.races.racing import matched

pytestmark = [
    pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs scripts/test-on-postgres"),
    pytest.mark.usefixtures("easy_deals"),
]


def someone_waits_for_us():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks"
            " WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


@pytest.mark.parametrize("last", [0, 1])
def test_a_race_is_voided_while_its_last_game_ends(account, clock, last):
    players, operator = [account("ann"), account("bob")], account("root").player
    _, *games = matched(clock, *players)
    players[1 - last].play(games[1 - last], "AC>F", "R")

    def void():
        try:
            set_race_voided(Race.objects.get(), operator, "Arranged", voided=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        with ledger_for(Game.objects.filter(public_id=games[last]["id"])) as ledger:
            voiding = thread.submit(void)
            wait_until(someone_waits_for_us)
            ledger.append(*ledger.games, Action.RESIGN)
        voiding.result()
    race = Race.objects.get()
    assert (race.phase, race.voided) == ("finished", True)
    assert list(Game.objects.values_list("voided", flat=True)) == [True, True]
    assert players[0].board("ratings") == []

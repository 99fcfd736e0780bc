"""Many races that start, end or are joined together."""

import asyncio
import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.common.runtime import gate
from games.models import Game, Race, Seat, Standing
from games.play.services import endings
from games.play.services.endings import end_timed_games
from games.races.services import presence
from games.races.services.clock import start_due_races
from games.races.services.matchmaker import run_round
from games.races.services.results import finish_those_done
from games.races.sockets.race import RaceFeed
from tests import factories
from tests.races.crowds import due_races, queued, stock
from tests.races.racing import advance_due_races
from tests.server import PATIENCE

pytestmark = pytest.mark.usefixtures("clock")


class Viewer:
    def __init__(self, seat):
        self.race_id, self.player_id, self.races = seat.race_id, seat.player_id, []

    async def send(self, text_data):
        self.races.append(json.loads(text_data)["race"])


def test_a_race_that_cannot_be_dealt_holds_up_no_other(caplog):
    races = due_races(4)
    Race.objects.filter(pk=races[1].pk).update(rules_version=99)
    start_due_races()
    assert [race.is_dealt for race in Race.objects.order_by("pk")] == [True, False, True, True]
    assert Game.objects.count() == 6
    assert f"Skipped race {races[1].pk}" in caplog.text


def test_races_that_run_out_together_end_a_few_at_a_time(clock, monkeypatch):
    monkeypatch.setattr(endings, "_ENDED_AT_ONCE", 2)
    due_races(5)
    advance_due_races()
    for game in Game.objects.all():
        factories.play(game, "D")  # or the races would not be rated
    clock.shift(timedelta(minutes=10))
    with CaptureQueriesContext(connection) as captured:
        end_timed_games()
    assert 3 <= sum(query["sql"] == "COMMIT" for query in captured) <= 5
    assert not Race.objects.filter(finished_at=None).exists()
    assert Standing.objects.filter(board="ratings").count() == 10


def test_rating_a_race_takes_few_queries(django_assert_max_num_queries):
    [race] = due_races(1)
    start_due_races()
    Game.objects.update(status="lost", moves=40, ms=60_000)
    with django_assert_max_num_queries(26):
        finish_those_done([race.pk])
    assert Seat.objects.filter(rating_change__isnull=False).count() == 2


@pytest.mark.slow
def test_the_feed_starts_races_and_saves_presence_in_batches(monkeypatch):
    due_races(20)
    viewers, saves = [Viewer(seat) for seat in Seat.objects.all()], []
    set_connected = presence.set_connected

    def note(seats, connected):
        set_connected(seats, connected)
        saves.append((len(seats), connected))

    async def until(condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():  # noqa: ASYNC110 (other threads make it true)
                await asyncio.sleep(0.01)

    async def come_and_go():
        feed = RaceFeed()
        for viewer in viewers:
            feed.add_viewer(viewer.race_id, viewer)
        await until(lambda: all(v.races and v.races[-1]["game"] for v in viewers))
        for viewer in viewers:
            feed.remove_viewer(viewer.race_id, viewer)
        await until(lambda: not RaceFeed.running)

    monkeypatch.setattr(presence, "set_connected", note)
    asyncio.run(come_and_go())
    assert saves == [(40, True), (40, False)]
    assert len({viewer.races[-1]["game"] for viewer in viewers}) == 40


def test_a_match_is_held_longer_while_the_server_is_behind_but_not_for_ever(clock, monkeypatch):
    stock(1)
    queued(2)
    run_round(1)
    monkeypatch.setattr(gate, "was_behind", lambda seconds: True)
    for seconds, is_called_off in [(31, False), (60, False), (60, True)]:
        clock.shift(timedelta(seconds=seconds))
        start_due_races()
        assert Race.objects.get().is_called_off == is_called_off

import io

import pytest
from django.core.management import call_command

from games.management.commands import demo
from games.models import Game
from tests.client import Api


@pytest.mark.slow
def test_demo_bots_play_real_labelled_games(clock, solver, monkeypatch):
    monkeypatch.setattr(demo, "NAMES", demo.NAMES[:1])
    for _ in range(2):
        call_command("demo", stdout=io.StringIO())
    call_command("verify", stdout=io.StringIO())

    assert Game.objects.filter(via_api=True).count() == Game.objects.count() == 2 + 2 * 4
    assert Api().board("daily/today", "bot") == [(1, "Bot-Bonanza", True)]
    assert Api().board(via_api="false") == []
    solo = Game.objects.filter(kind="solo").first()
    assert solo.ms > 10_000
    for page in (
        "/leaderboards/?via_api=true",
        "/players/Bot-Bonanza/",
        f"/replays/{solo.public_id}/",
    ):
        assert '<span class="tag">Bot</span>' in Api().client.get(page).text

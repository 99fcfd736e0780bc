"""Events that release 0.2.0 stored."""

import pytest
from django.core.management import call_command

from games.models import Entrant, Event
from tests.events.organising import (
    entrant,
    event,
    new_event,
    news,
    ok,
    run_chores,
    start,
    stop_after,
)


@pytest.mark.slow
def test_stored_events_allow_all_and_keep_their_winner_and_their_hour(account, clock, easy_deals):
    boss, *players = (account(name) for name in ("boss", "ann", "bob", "cy", "di"))
    terms = {"starts_at": "2027-03-21T02:30", "time_zone": "Europe/Paris", "weekly": True}
    code = new_event(boss, *players, allows_guests=False, **terms)
    clock.move_to("2027-03-21 01:30Z")
    run_chores()
    for player, moves in zip(players, (9, 5, 5, 1), strict=True):
        stop_after(player, start(player, code), moves)
    voids = f"events/{code}/rounds/1/voids/"
    ok(boss.put(f"{voids}{entrant(boss, code, 'ann')}/", {"reason": "Helped"}))
    try:
        call_command("migrate", "games", "0014_name_reports", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)

    stored = event(boss, code)
    assert (stored["allows_programs"], stored["allows_guests"]) == (True, True)
    assert sorted(map(str, Entrant.objects.filter(is_winner=True))) == ["bob", "cy"]
    told = news(boss)
    ok(boss.put(f"{voids}{entrant(boss, code, 'di')}/", {"reason": "Helped"}))
    assert news(boss) == told
    assert f"{Event.objects.get(code=stored['sequel']).planned_start:%H:%M}" == "02:30"

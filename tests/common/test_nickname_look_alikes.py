"""A guest's nickname is held to the same look-alike rules as an account's name."""

import pytest

from tests.events.organising import plan
from tests.races.racing import room

pytestmark = pytest.mark.sqlite_is_enough

# ruff: noqa: RUF001
FREE = [("Ema", "Erna"), ("Iara", "Lara"), ("แตง", "แดง")]
FREE += [("ann", "Guest 7"), ("ann", "Klondike bot"), ("ann", "🂡 !")]
TAKEN = [("Ian", "lan"), ("BOB", "ВОВ"), ("Γιώργος", "ΓΙΩΡΓΟΣ"), ("Ema", "Еrna")]
TAKEN += [("ann", "Site Admin"), ("ann", "Support Team")]


@pytest.mark.parametrize(("held", "wanted"), FREE + TAKEN)
def test_in_a_room_and_in_an_event(account, api, held, wanted):
    host, open_to_all = account(held), {"allows_guests": True, "allows_programs": True}
    event = f"events/{host.post('events/', plan(after=600, **open_to_all)).json()['code']}/join/"
    host.post(event)
    joins = (f"races/{room(host)}/join/", event)
    statuses = [api.post(join, {"name": wanted}).status_code for join in joins]
    assert statuses == ([200, 200] if (held, wanted) in FREE else [400, 400])

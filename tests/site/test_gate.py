"""The order in which jobs get a slot, and when they are refused."""

import asyncio

import pytest

from admission import gate as limits
from admission.budgets import Client
from admission.gate import BusyError, GoneError, Priority, aside
from games.common import paging
from klondike_site.serving.priorities import priority_of
from tests.server import PATIENCE
from tests.site.gates import blocked as blocked
from tests.site.gates import on_a_loop


@on_a_loop
async def test_jobs_run_by_priority_and_then_in_order(blocked):
    tasks = [await blocked.hold()]
    for name in ("ARRIVING 1", "STARTING", "ARRIVING 2", "SEATING", "PLAYING"):
        tasks.append(await blocked.join(Priority[name.split()[0]], name))
    await blocked.open(*tasks)
    assert blocked.done == ["PLAYING", "SEATING", "STARTING", "ARRIVING 1", "ARRIVING 2"]


@on_a_loop
async def test_a_stream_of_moves_does_not_starve_a_page(blocked):
    tasks = [await blocked.hold(), await blocked.join(Priority.ARRIVING, "page")]
    tasks += [await blocked.join(Priority.PLAYING, "move") for _ in range(20)]
    await blocked.open(*tasks)
    assert blocked.done.index("page") == 7


@on_a_loop
async def test_a_full_queue_refuses_at_once_and_only_its_own(blocked, monkeypatch):
    monkeypatch.setattr(limits, "MOST_QUEUED", 2)
    tasks = [await blocked.hold(), *[await blocked.join(Priority.ARRIVING, n) for n in (1, 2)]]
    with pytest.raises(BusyError):
        await blocked.gate.run(Priority.ARRIVING, list)
    await blocked.open(*tasks, await blocked.join(Priority.SEATING, "seat"))
    assert blocked.done == ["seat", 1, 2]


@on_a_loop
async def test_a_wait_that_would_be_too_long_is_refused_except_for_a_move(blocked, monkeypatch):
    tasks = [await blocked.hold(), await blocked.join(Priority.PLAYING, 1)]
    monkeypatch.setattr(blocked.gate, "_seconds_per_job", 60)
    with pytest.raises(BusyError):
        await blocked.gate.run(Priority.SEATING, list)
    await blocked.open(*tasks, await blocked.join(Priority.PLAYING, 2))
    assert blocked.done == [1, 2]


@on_a_loop
async def test_the_more_are_refused_the_longer_they_are_asked_to_stay_away(blocked, monkeypatch):
    monkeypatch.setattr(limits, "MOST_QUEUED", 0)
    monkeypatch.setattr(limits, "monotonic", lambda: 1.0)
    refusals = await blocked.open(*(blocked.gate.run(Priority.ARRIVING, list) for _ in range(3200)))
    assert [refusals[count - 1].retry_after for count in (1, 500, 1000, 3200)] == [5, 5, 10, 30]


@on_a_loop
async def test_a_job_that_has_waited_too_long_is_refused_and_never_runs(blocked, monkeypatch):
    holder, late = await blocked.hold(), await blocked.join(Priority.ARRIVING, "late")
    monkeypatch.setattr(limits, "LONGEST_WAIT", [0] * len(Priority))
    with pytest.raises(BusyError):
        await late
    await blocked.open(holder)
    assert blocked.done == []


@on_a_loop
async def test_no_work_is_done_for_a_client_that_left_or_a_task_that_was_cancelled(blocked):
    leaves = asyncio.Event()
    holder = await blocked.hold()
    gone = await blocked.join(Priority.ARRIVING, "gone", left=leaves.wait)
    cancelled = await blocked.join(Priority.ARRIVING, "cancelled")
    stays = await blocked.join(Priority.ARRIVING, "stays", left=asyncio.Event().wait)
    leaves.set()
    cancelled.cancel()
    with pytest.raises(GoneError):
        await gone
    await blocked.open(holder, stays)
    assert blocked.done == ["stays"]


@on_a_loop
async def test_closing_refuses_the_queue_and_finishes_what_has_begun(blocked):
    holder, queued = await blocked.hold(), await blocked.join(Priority.SEATING, "queued")
    blocked.gate.close()
    finished, refused, later = await blocked.open(
        holder, queued, blocked.gate.run(Priority.SEATING, list)
    )
    assert (finished, type(refused), type(later), blocked.done) == (None, BusyError, BusyError, [])


@on_a_loop
async def test_a_job_that_waits_aside_holds_up_nobody(blocked):
    def wait_aside():
        with aside():
            blocked.wait()
        return "resumed"

    waiter = await blocked.hold(wait_aside)
    assert await blocked.gate.run(Priority.ARRIVING, lambda: "served") == "served"
    assert await blocked.open(waiter) == ["resumed"]


@on_a_loop
async def test_a_stuck_job_is_overtaken(blocked, monkeypatch):
    monkeypatch.setattr(limits, "_MOST_RUNNING", 2)
    stuck = await blocked.hold()
    assert await blocked.gate.run(Priority.ARRIVING, lambda: "served") == "served"
    assert not stuck.done()
    await blocked.open(stuck)


@on_a_loop
async def test_a_long_loop_gives_way(blocked, monkeypatch):
    monkeypatch.setattr(paging, "_SLICE_SECONDS", -1)

    def count():
        blocked.wait()
        blocked.done.extend(paging.paced(range(3)))

    long = await blocked.join(Priority.ARRIVING, work=count)
    await blocked.open(long, await blocked.join(Priority.ARRIVING, "short"))
    assert blocked.done == [0, "short", 1, 2]


@pytest.mark.parametrize(("seconds", "rounds"), [(PATIENCE, 1), (0, 3)])
@on_a_loop
async def test_queued_jobs_run_back_to_back_only_for_a_while(blocked, monkeypatch, seconds, rounds):
    loop_rounds = []

    async def count_rounds():
        while True:
            loop_rounds.append(None)
            await asyncio.sleep(0)

    tasks = [await blocked.hold()]
    for _ in range(4):
        tasks.append(await blocked.join(Priority.ARRIVING, work=loop_rounds.__len__))
    monkeypatch.setattr(limits, "_RUN_SECONDS", seconds)
    counter = asyncio.create_task(count_rounds())
    _, *seen, _ = await blocked.open(*tasks)
    counter.cancel()
    assert len(set(seen)) == rounds


@on_a_loop
async def test_a_job_that_fails_gives_its_slot_back(blocked):
    with pytest.raises(ZeroDivisionError):
        await blocked.gate.run(Priority.ARRIVING, lambda: 1 / 0)
    assert await blocked.gate.run(Priority.ARRIVING, lambda: "next") == "next"


@pytest.mark.parametrize(
    ("request_line", "priority"),
    [
        ("POST /api/v1/games/3f9c/moves/", Priority.PLAYING),
        ("GET /healthz", Priority.CONNECTED),
        ("GET /games/3f9c/", Priority.SEATING),
        ("GET /api/v1/quick-match/", Priority.SEATING),
        ("POST /api/v1/daily/today/games/", Priority.STARTING),
        ("GET /api/v1/games/3f9c/replay/", Priority.ARRIVING),
        ("GET /daily/", Priority.ARRIVING),
    ],
)
def test_priorities(request_line, priority):
    player = Client("192.0.2.1", has_credential=True)
    player.budget.count_move()
    assert priority_of(*request_line.split(), player) is priority

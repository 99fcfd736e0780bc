"""The order in which jobs get their turn, and when they are refused."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps

import pytest

from admission import BusyError, Gate, GoneError, Priority, aside
from admission import gate as limits
from games.common import paging
from klondike_site.serving.priorities import priority_of
from tests.server import PATIENCE


def on_a_loop(test):
    """On a thread of its own, since Playwright may be running a loop on this one."""

    @wraps(test)
    def run(**fixtures):
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, asyncio.wait_for(test(**fixtures), PATIENCE)).result()

    return run


class Line:
    """A gate whose one turn is taken, until `open`."""

    def __init__(self, threads):
        self.gate, self.done, self.opened = Gate(threads, 1), [], threading.Event()

    async def hold(self, work=None):
        return await self.join(Priority.PLAYING, work=work or self.wait)

    def wait(self):
        assert self.opened.wait(PATIENCE)

    async def join(self, priority, name=None, work=None, **options):
        work = work or partial(self.done.append, name)
        task = asyncio.create_task(self.gate.run(priority, work, **options))
        await asyncio.sleep(0)
        return task

    async def open(self, *tasks):
        self.opened.set()
        return await asyncio.gather(*tasks, return_exceptions=True)


@pytest.fixture
def line(monkeypatch):
    monkeypatch.setattr(limits, "_MOST_RUNNING", 1)
    with ThreadPoolExecutor(4) as threads:
        made = Line(threads)
        yield made
        made.opened.set()


@on_a_loop
async def test_jobs_run_by_priority_and_then_in_order(line):
    tasks = [await line.hold()]
    for name in ("ARRIVING 1", "STARTING", "ARRIVING 2", "SEATING", "PLAYING"):
        tasks.append(await line.join(Priority[name.split()[0]], name))
    await line.open(*tasks)
    assert line.done == ["PLAYING", "SEATING", "STARTING", "ARRIVING 1", "ARRIVING 2"]


@on_a_loop
async def test_a_stream_of_moves_does_not_starve_a_page(line):
    tasks = [await line.hold(), await line.join(Priority.ARRIVING, "page")]
    tasks += [await line.join(Priority.PLAYING, "move") for _ in range(20)]
    await line.open(*tasks)
    assert line.done.index("page") == 7


@on_a_loop
async def test_a_full_queue_refuses_at_once_and_only_its_own(line, monkeypatch):
    monkeypatch.setattr(limits, "MOST_QUEUED", 2)
    tasks = [await line.hold(), *[await line.join(Priority.ARRIVING, n) for n in (1, 2)]]
    with pytest.raises(BusyError):
        await line.gate.run(Priority.ARRIVING, list)
    await line.open(*tasks, await line.join(Priority.SEATING, "seat"))
    assert line.done == ["seat", 1, 2]


@on_a_loop
async def test_a_wait_that_would_be_too_long_is_refused_except_for_a_move(line, monkeypatch):
    tasks = [await line.hold(), await line.join(Priority.PLAYING, 1)]
    monkeypatch.setattr(line.gate, "_seconds_a_job", 60)
    with pytest.raises(BusyError):
        await line.gate.run(Priority.SEATING, list)
    await line.open(*tasks, await line.join(Priority.PLAYING, 2))
    assert line.done == [1, 2]


@on_a_loop
async def test_the_more_are_refused_the_longer_they_are_asked_to_stay_away(line, monkeypatch):
    monkeypatch.setattr(limits, "MOST_QUEUED", 0)
    monkeypatch.setattr(limits, "monotonic", lambda: 1.0)
    refusals = await line.open(*(line.gate.run(Priority.ARRIVING, list) for _ in range(3200)))
    assert [refusals[count - 1].retry_after for count in (1, 500, 1000, 3200)] == [5, 5, 10, 30]


@on_a_loop
async def test_a_job_that_has_waited_too_long_is_refused_and_never_runs(line, monkeypatch):
    holder, late = await line.hold(), await line.join(Priority.ARRIVING, "late")
    monkeypatch.setattr(limits, "LONGEST_WAIT", [0] * 4)
    with pytest.raises(BusyError):
        await late
    await line.open(holder)
    assert line.done == []


@on_a_loop
async def test_no_work_is_done_for_a_client_that_left_or_a_task_that_was_cancelled(line):
    leaves = asyncio.Event()
    holder = await line.hold()
    gone = await line.join(Priority.ARRIVING, "gone", left=leaves.wait)
    cancelled = await line.join(Priority.ARRIVING, "cancelled")
    stays = await line.join(Priority.ARRIVING, "stays", left=asyncio.Event().wait)
    leaves.set()
    cancelled.cancel()
    with pytest.raises(GoneError):
        await gone
    await line.open(holder, stays)
    assert line.done == ["stays"]


@on_a_loop
async def test_closing_refuses_the_queue_and_finishes_what_has_begun(line):
    holder, queued = await line.hold(), await line.join(Priority.SEATING, "queued")
    line.gate.close()
    finished, refused, later = await line.open(
        holder, queued, line.gate.run(Priority.SEATING, list)
    )
    assert (finished, type(refused), type(later), line.done) == (None, BusyError, BusyError, [])


@on_a_loop
async def test_a_job_that_waits_aside_holds_up_nobody(line):
    def wait_aside():
        with aside():
            line.wait()
        return "resumed"

    waiter = await line.hold(wait_aside)
    assert await line.gate.run(Priority.ARRIVING, lambda: "served") == "served"
    assert await line.open(waiter) == ["resumed"]


@on_a_loop
async def test_a_stuck_job_is_overtaken(line, monkeypatch):
    monkeypatch.setattr(limits, "_MOST_RUNNING", 2)
    stuck = await line.hold()
    assert await line.gate.run(Priority.ARRIVING, lambda: "served") == "served"
    assert not stuck.done()
    await line.open(stuck)


@on_a_loop
async def test_a_long_loop_gives_way(line, monkeypatch):
    monkeypatch.setattr(paging, "_SLICE_SECONDS", -1)

    def count():
        line.wait()
        line.done.extend(paging.paced(range(3)))

    long = await line.join(Priority.ARRIVING, work=count)
    await line.open(long, await line.join(Priority.ARRIVING, "short"))
    assert line.done == [0, "short", 1, 2]


@pytest.mark.parametrize(("seconds", "rounds"), [(PATIENCE, 1), (0, 3)])
@on_a_loop
async def test_queued_jobs_run_back_to_back_only_for_a_while(line, monkeypatch, seconds, rounds):
    loop_rounds = []

    async def count_rounds():
        while True:
            loop_rounds.append(None)
            await asyncio.sleep(0)

    tasks = [await line.hold()]
    for _ in range(4):
        tasks.append(await line.join(Priority.ARRIVING, work=loop_rounds.__len__))
    monkeypatch.setattr(limits, "_RUN_SECONDS", seconds)
    counter = asyncio.create_task(count_rounds())
    _, *seen, _ = await line.open(*tasks)
    counter.cancel()
    assert len(set(seen)) == rounds


@on_a_loop
async def test_a_job_that_fails_gives_its_turn_back(line):
    with pytest.raises(ZeroDivisionError):
        await line.gate.run(Priority.ARRIVING, lambda: 1 / 0)
    assert await line.gate.run(Priority.ARRIVING, lambda: "next") == "next"


@pytest.mark.parametrize(
    ("request_line", "priority"),
    [
        ("POST /api/v1/games/3f9c/moves/", Priority.PLAYING),
        ("GET /healthz", Priority.PLAYING),
        ("GET /games/3f9c/", Priority.SEATING),
        ("GET /api/v1/quick-match/", Priority.SEATING),
        ("POST /api/v1/daily/today/games/", Priority.STARTING),
        ("GET /api/v1/games/3f9c/replay/", Priority.ARRIVING),
        ("GET /daily/", Priority.ARRIVING),
    ],
)
def test_priorities(request_line, priority):
    assert priority_of(*request_line.split()) is priority

"""Measures one case: what the bystanders wait, and the server's CPU time and memory."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import psutil

from benchmarks.abuse.bystanders import Bystanders, Waits

SLOWEST_ACK, SLOWEST_PAGE = 0.1, 0.5  # seconds, at p99
MOST_MB_LEFT, SECONDS_TO_RETURN = 30, 10
HEADING = (
    f"{'acks, ms':>12} {'pages, ms':>12} {'CPU':>6} {'memory, MB':>17} {'workers':>7}\n"
    f"{'p99  worst':>12} {'p99  worst':>12} {'s':>6} {'before peak after':>17} {'MB':>7}"
    "  case: what the caller got"
)

Answers = Counter[object]  # statuses, or the types and codes of messages


@dataclass
class Result:
    name: str
    answers: Answers
    waits: Waits
    cpu: float
    before: float
    peak: float
    after: float
    workers: float
    expected: object = None  # the only answer that the caller should get, if there is one

    @property
    def faults(self) -> list[str]:
        found = {
            "slow acks": _p99(self.waits.acks) > SLOWEST_ACK,
            "slow pages": _p99(self.waits.pages) > SLOWEST_PAGE,
            "memory left": self.after - self.before > MOST_MB_LEFT,
            f"not {self.expected}": bool(self.expected and set(self.answers) != {self.expected}),
        }
        refused = [f"others' {name} × {count}" for name, count in self.waits.failures.items()]
        return [fault for fault, is_found in found.items() if is_found] + refused

    def __str__(self) -> str:
        acks, pages = (
            f"{1000 * _p99(each):5.0f} {1000 * max(each, default=0):6.0f}"
            for each in (self.waits.acks, self.waits.pages)
        )
        memory = f"{self.before:6.0f} {self.peak:4.0f} {self.after:5.0f} {self.workers:7.0f}"
        answers = ", ".join(f"{answer} × {count}" for answer, count in self.answers.items())
        faults = "".join(f"  [{fault}]" for fault in self.faults)
        return f"{acks} {pages} {self.cpu:6.2f} {memory}  {self.name}: {answers}{faults}"


@dataclass
class Watcher:
    server: psutil.Process
    others: Bystanders

    def watch(self, name: str, case: Coroutine[Any, Any, Answers], rest: float = 0) -> Result:
        """Memory is read `rest` seconds after the case, or later if it has yet to come back."""
        self.others.take()
        sizes, cpu = [_megabytes(self.server)], self._cpu()
        answers = asyncio.run(self._weighing(case, sizes))
        waits, cpu = self.others.take(), self._cpu() - cpu
        deadline = time.monotonic() + SECONDS_TO_RETURN
        time.sleep(rest)
        while (after := _megabytes(self.server)) - sizes[0] > MOST_MB_LEFT:
            if time.monotonic() > deadline:
                break
            time.sleep(0.2)
        workers = sum(map(_megabytes, self.server.children(recursive=True)))
        return Result(name, answers, waits, cpu, sizes[0], max(*sizes, after), after, workers)

    def wait_until_quiet(self) -> None:
        """For the solver to load, since it would take a core from the first case."""
        while True:
            before = self._workers_cpu()
            time.sleep(1)
            if self._workers_cpu() - before < 0.05:
                return

    async def _weighing(self, case: Coroutine[Any, Any, Answers], sizes: list[float]) -> Answers:
        running = asyncio.ensure_future(case)
        while not running.done():
            await asyncio.wait([running], timeout=0.05)
            sizes.append(_megabytes(self.server))
        return running.result()

    def _cpu(self) -> float:
        return sum(self.server.cpu_times()[:2])

    def _workers_cpu(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.server.children(recursive=True))


def _megabytes(process: psutil.Process) -> float:
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss / 1e6
    return 0


def _p99(samples: list[float]) -> float:
    return sorted(samples)[math.ceil(0.99 * len(samples)) - 1] if samples else 0

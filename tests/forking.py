"""Starts the tests' `klondike` commands by forking a process that has imported the libraries.

Those imports are two thirds of a command's start-up, and a test run starts hundreds of commands.
Settings and all of our own code are still loaded afresh by each.
"""

import functools
import gc
import importlib
import os
import runpy
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from multiprocessing.connection import Connection, Pipe

from tests.shared import ROOT

# None of these may read settings or variables, start a thread or install a reactor on import.
LIBRARIES = """
    argon2 asyncio autobahn.twisted.websocket cryptography.x509 django.contrib.admin
    django.core.handlers.asgi django.core.mail django.core.management django.db.migrations
    django.db.models django.forms django.template.defaulttags django.views.generic environ filelock
    httpx icalendar jwt markdown_it msgspec openskill.models PIL.Image precis_i18n psycopg
    psycopg_pool redis.asyncio requests segno twisted.internet.endpoints twisted.web.http yaml
""".split()  # noqa: SIM905


def can_fork():
    """macOS's system libraries do not survive a fork, and coverage starts with the interpreter."""
    return sys.platform == "linux" and "COVERAGE_PROCESS_START" not in os.environ


class Forked:
    """`python -m tests.manage ARGUMENTS`, with as much of `Popen`'s interface as the tests use."""

    def __init__(self, arguments, env, stderr):
        self.returncode = None
        self._watcher, theirs = Pipe()
        reading, writing = os.pipe()
        self.stdout = os.fdopen(reading)
        with theirs:
            socket.send_fds(_fork_server(), [b"."], [theirs.fileno(), writing, stderr.fileno()])
        os.close(writing)
        self._watcher.send(([*map(str, arguments)], env))
        self.pid = self._watcher.recv()

    def terminate(self):
        self._signal(signal.SIGTERM)

    def kill(self):
        self._signal(signal.SIGKILL)

    def _signal(self, number):
        if self.returncode is None and not self._watcher.poll():
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def communicate(self, timeout=None):
        """With a timeout, the output must fit in the pipe."""
        if self.returncode is not None:
            return "", None
        if timeout and not self._watcher.poll(timeout):
            raise subprocess.TimeoutExpired("klondike", timeout)
        with self.stdout, self._watcher:
            output, self.returncode = self.stdout.read(), self._watcher.recv()
        return output, None


@functools.cache
def _fork_server():
    """A socket to this process's own fork server, which ends when the socket closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        command = [sys.executable, "-m", "tests.forking"]
        subprocess.Popen(command, cwd=ROOT, stdin=theirs, stdout=subprocess.DEVNULL)
    return ours


def _serve():
    gc.disable()
    for name in LIBRARIES:
        importlib.import_module(name)
    gc.freeze()  # or each fork's first collection would copy every page
    gc.enable()
    requests = socket.socket(fileno=os.dup(0))
    while descriptors := socket.recv_fds(requests, 1, 3)[1]:
        if os.fork() == 0:
            requests.close()
            return _run_and_watch(*descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    return None


def _run_and_watch(channel, stdout, stderr):
    """Only its parent can learn a process's exit status, so this forks again and reports it."""
    caller = Connection(channel)
    arguments, env = caller.recv()
    if pid := os.fork():
        os.close(stdout)
        with suppress(BrokenPipeError):
            caller.send(pid)
            caller.send(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    caller.close()
    for standard, descriptor in enumerate([os.open(os.devnull, os.O_RDONLY), stdout, stderr]):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    runpy.run_module("tests.manage", run_name="__main__")


if __name__ == "__main__":
    _serve()

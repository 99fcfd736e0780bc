"""The tests' command line, which on SIGUSR1 logs how many sockets' objects are in memory."""

import gc
import runpy
import signal
import sys


def count(*_):
    names = [type(each).__name__ for each in gc.get_objects()]
    left = names.count("BoundedSocket") + names.count("GameSocket") + names.count("RaceSocket")
    print("left", left, "requests", names.count("BoundedRequest"), file=sys.stderr, flush=True)


signal.signal(signal.SIGUSR1, count)
runpy.run_module("tests.manage", run_name="__main__")

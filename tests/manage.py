"""The `klondike` command with cheap password hashing, for the tests' servers."""

import gc
import os

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from admission import gate
from klondike_site.cli import main
from klondike_site.hashers import Argon2

if __name__ == "__main__":
    gc.set_threshold(50_000)  # for quicker imports; a server then sets its own
    PBKDF2PasswordHasher.iterations = 1  # a stored hash is still checked with its own count
    Argon2.memory_cost = 8
    if wait := os.environ.get("TEST_LONGEST_WAIT"):  # for a site that is soon too busy
        gate.LONGEST_WAIT = (*gate.LONGEST_WAIT[: gate.Priority.STARTING], *[float(wait)] * 3)
    main()

"""The `klondike` command with cheap password hashing, for the tests' servers."""

import gc

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from klondike_site.cli import main

if __name__ == "__main__":
    gc.set_threshold(50_000)  # for quicker imports; a server then sets its own
    PBKDF2PasswordHasher.iterations = 1  # a stored hash is still checked with its own count
    main()

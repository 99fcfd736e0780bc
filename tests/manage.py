"""The `klondike` command with cheap password hashing, for the tests' servers."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from klondike_site.cli import main

if __name__ == "__main__":
    PBKDF2PasswordHasher.iterations = 1  # a stored hash is still checked with its own count
    main()

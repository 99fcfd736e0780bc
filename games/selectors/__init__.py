"""Read-only queries, and the cache of game states."""

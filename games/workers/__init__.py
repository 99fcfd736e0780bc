"""Runs the solver, and replays for downloads, in other processes: they never hold up the server."""

"""The kinds of game, one to a file. Every module here is imported when Django starts."""

from games.moderation.admin import games, players, queue  # noqa: F401

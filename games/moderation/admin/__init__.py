from games.moderation.admin import games, players, queue, site  # noqa: F401

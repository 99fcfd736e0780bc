from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig

from games import modes


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for module in iter_modules(modes.__path__, "games.modes."):
            import_module(module.name)
        import_module("games.receivers")

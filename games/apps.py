from django.apps import AppConfig

from games.common.features import feature_modules


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        feature_modules("mode")
        feature_modules("receivers")

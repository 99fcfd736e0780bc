from django.core.management import CommandError
from django.db import connection

from games.models import Game


def require_games_table() -> None:
    if Game._meta.db_table not in connection.introspection.table_names():
        raise CommandError("This data folder has no games yet. Is KLONDIKE_DATA_DIR right?")

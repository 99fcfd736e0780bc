from accounts.models import Player
from games import models
from games.common.export import GAME_ID, Section, table


def sections(player: Player) -> dict[str, Section]:
    return {
        "standings": table(
            models.Standing,
            "player",
            "board score via_api rating provisional idle_at streak best_streak lapses_at",
            game=GAME_ID,
        ),
    }

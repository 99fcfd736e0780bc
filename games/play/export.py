from accounts.models import Player
from games import models
from games.common.export import Section, table


def sections(player: Player) -> dict[str, Section]:
    return {
        "former_guests": table(models.FormerGuest, "player", "guest_id"),
    }

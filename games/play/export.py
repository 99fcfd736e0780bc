from accounts.models import Player
from games.common.export import Section, table
from games.models import FormerGuest


def sections(player: Player) -> dict[str, Section]:
    return {"former_guests": table(FormerGuest, "player", "guest_id")}

from django.db.models import Q

from accounts.models import Player
from games import models
from games.common.export import GAME_ID, Section, table


def sections(player: Player) -> dict[str, Section]:
    race = {
        name: f"race__{name}"
        for name in ("code", "kind", "format", "rated", "voided", "starts_at", "finished_at")
    }
    return {
        "races": table(
            models.Seat,
            "player",
            "nickname is_host rank result won wins_before reaction reacted_at connected_until "
            "is_away rating rating_change provisional",
            only=Q(track__isnull=True),
            game=GAME_ID,
            **race,
        ),
        # Other players' races against this account's recordings. Their room codes are left out.
        "recordings": table(
            models.Seat, "player", "rank result", only=Q(track__isnull=False), game=GAME_ID
        ),
        "quick_match": table(
            models.Ticket, "player", "draw via_api rating joined_at seen_at", race="race__code"
        ),
    }

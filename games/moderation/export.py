from django.contrib.admin.models import LogEntry
from django.db.models import Q

from accounts.models import Player
from games import models
from games.common.export import GAME_ID, Section, table


def sections(player: Player) -> dict[str, Section]:
    """Leaves out who ruled on the account, and whom it ruled on."""
    return {
        "reports": table(models.Flag, "reporter", "note is_open created_at", game=GAME_ID),
        "name_reports": table(models.NameReport, "reporter", "name note created_at"),
        # Not reports, which could identify the reporter, nor open flags, which would warn a cheat.
        "flags": table(
            models.Flag,
            "game__player",
            "cause created_at",
            only=Q(is_open=False) & ~Q(cause=models.Flag.Cause.REPORT),
            game=GAME_ID,
        ),
        "inspections": table(
            models.Inspection, "game__player", "choices matches decisions loss", game=GAME_ID
        ),
        "rulings": table(
            models.Ruling,
            "player",
            "action reason created_at",
            name="player_name",
            game="game_public_id",
        ),
        "rulings_made": table(models.Ruling, "operator", "action created_at"),
        "admin_actions": table(
            LogEntry, "user", "action_time action_flag", about="content_type__model"
        ),
    }

from typing import Any

from django.db.models import Case, F, Q, When

from accounts.models import Player
from games import models
from games.clubs.queries import memberships_of
from games.common.export import GAME_ID, Section, table


def sections(player: Player) -> dict[str, Section]:
    """Like the site, it names no event of a club that the account is not in."""
    clubs = memberships_of(player).order_by().values("club")

    def of_event(path: str, *names: str) -> dict[str, Any]:
        is_visible = Q(**{f"{path}club": None}) | Q(**{f"{path}club__in": clubs})
        return {name: Case(When(is_visible, then=F(path + name))) for name in names}

    return {
        "events": table(
            models.Entrant,
            "player",
            "nickname state is_winner returns_withdrawn",
            **of_event("event__", "code", "name", "starts_at"),
        ),
        "events_made": table(
            models.Event, "maker", "created_at", **of_event("", "code", "name", "starts_at")
        ),
        "annulments": table(models.Annulment, "game__player", "reason created_at", game=GAME_ID),
        "annulments_made": table(models.Annulment, "organiser", "reason created_at"),
    }

from django.db.models import Case, F, Q, When

from accounts.models import Player
from games import models
from games.common.export import Section, table


def sections(player: Player) -> dict[str, Section]:
    """Like the site, it names no club that the account has been removed from."""
    club_name = Case(When(~Q(role=models.Role.REMOVED), then=F("club__name")))
    return {"clubs": table(models.Membership, "player", "role joined_at", name=club_name)}

from accounts.models import Player
from games import models
from games.common.export import Section, table
from games.social.schemas import notification_view


def sections(player: Player) -> dict[str, Section]:
    return {
        "relations": table(models.Relation, "player", "kind", name="other__username"),
        "notifications": Section(
            models.Notification.objects.select_related("actor"), "player", {}, notification_view
        ),
    }

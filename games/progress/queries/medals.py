from games.common.paging import paced
from games.engine import Status
from games.models import Game
from games.progress.rules.medals import DealWin


def deal_wins(player_id: int) -> list[DealWin]:
    """Those that count for a medal, in the order that they ended."""
    won = Game.objects.filter(player=player_id, daily__isnull=False, status=Status.WON)
    counted = won.filter(voided=False).order_by("ended_at", "pk")
    rows = counted.values_list("pk", "daily__day")
    return list(map(DealWin._make, paced(rows.iterator())))

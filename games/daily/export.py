from accounts.models import Player
from games.common.export import Section
from games.models import Game


def sections(player: Player) -> dict[str, Section]:
    games = Game.objects.filter(time_zone__isnull=False).only("public_id", "time_zone")
    return {"time_zones": Section(games, "player", {}, _zone_view)}


def _zone_view(game: Game) -> dict[str, str | None]:
    return {"game": game.public_id, "time_zone": game.time_zone}

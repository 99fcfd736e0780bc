"""A game that a browser played with no server. It is stored once over, and is never ranked."""

from django.utils.translation import gettext, gettext_lazy

from games.models import Game, Kind
from games.models.mode import Mode, Terms, register
from games.play.services.lookalikes import secret_until_for


@register
class OfflineMode(Mode):
    kind = Kind.OFFLINE.value
    name = gettext_lazy("Offline")

    def terms(self, game: Game) -> Terms:
        return Terms(secret_until=secret_until_for(game.deck))

    def title(self, game: Game) -> str:
        return gettext("Offline deal %(number)s") % {"number": game.number}

from datetime import timedelta

from games.sprint.board import SPRINTS
from games.sprint.reasons import SprintReason

from games.common.errors import ForbiddenError
from games.engine import Action
from games.models.mode import GamePage, Mode, Terms, register


@register
class SprintMode(Mode):
    kind = "sprint"
    name = "Sprint"

    def terms(self, game):
        start = game.created_at
        return Terms(ranked=True, clock_at=start, deadline=start + timedelta(minutes=3))

    def page(self, game):
        return GamePage("daily/game.html", "/sprint/")

    def check_move(self, game, state, move, via_api):
        if move is Action.UNDO:
            raise ForbiddenError(SprintReason.NO_UNDO)

    def boards(self, game):
        return [SPRINTS] if game.ranked else []

"""Checks an ended ladder game for cheating. play/services/inspections.py runs this."""

from collections.abc import Iterator

from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.common.solver_pool import coach_is_ready, in_background
from games.ladder.queries import ladder_games
from games.ladder.rules.coach_matching import LATEST_GAMES, is_too_close, matches_in, plans_in
from games.models import Flag, Inspection
from games.models.moderation import Clue
from games.play.queries.long_logs import run_on_log
from games.play.queries.states import replaying
from games.play.services.inspections import new_flag, result_text


def coaching_flags(inspection: Inspection) -> Iterator[Flag]:
    """Flags a player whose latest ladder games nearly always make the coach's choice."""
    game = inspection.game
    if not coach_is_ready():
        raise UnavailableError(Reason.SOLVER_WARMING_UP)
    with replaying(game):
        matches, choices = matches_in(run_on_log(game, plans_in), in_background)
    Inspection.objects.filter(pk=game.pk).update(matches=matches, choices=choices)
    games = ladder_games(game.player_id, game.draw).filter(pk__lte=game.pk, voided=False)
    inspected = Inspection.objects.filter(game__in=games, choices__gt=0).select_related("game")
    latest = list(inspected.order_by("-pk")[:LATEST_GAMES])
    matches, choices = sum(each.matches for each in latest), sum(each.choices for each in latest)
    if is_too_close(matches, choices):
        note = f"{matches} of {choices} choices in {len(latest)} ladder games were the coach's"
        clues = [
            Clue(f"{each.matches} of {each.choices}: {result_text(each.game)}", each.game.public_id)
            for each in latest
        ]
        yield new_flag(game, Flag.Cause.COACHED, note, clues)

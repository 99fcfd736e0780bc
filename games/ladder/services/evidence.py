"""Checks an ended ladder game for cheating. play/services/inspections.py runs this."""

from collections.abc import Iterator

from games.common.errors import UnavailableError
from games.common.reasons import Reason
from games.common.solver_pool import coach_is_ready, in_background
from games.ladder.queries import ladder_games
from games.ladder.rules.decision_quality import (
    LATEST_GAMES,
    MOST_LOSS,
    SUSPECT_LOSS,
    Tally,
    choices_made,
    judged,
    tally_of,
    total_of,
)
from games.models import Flag, Inspection
from games.models.moderation import Clue
from games.play.queries.long_logs import run_on_log
from games.play.queries.states import replaying
from games.play.services.inspections import new_flag, result_text


def coaching_flags(inspection: Inspection) -> Iterator[Flag]:
    """Flags a player whose latest ladder games were played about as well as the coach plays."""
    game = inspection.game
    if not coach_is_ready():
        raise UnavailableError(Reason.SOLVER_WARMING_UP)
    with replaying(game):
        choices = run_on_log(game, choices_made)
    tally = tally_of(judged(choice, in_background) for choice in choices)
    Inspection.objects.filter(pk=game.pk).update(**tally._asdict())
    games = ladder_games(game.player_id, game.draw).filter(pk__lte=game.pk, voided=False)
    inspected = Inspection.objects.filter(game__in=games, decisions__gt=0).select_related("game")
    latest = {
        each.game: Tally(each.decisions, each.loss)
        for each in inspected.order_by("-pk")[:LATEST_GAMES]
    }
    if (total := total_of(latest.values())).is_suspect(game.draw):
        clues = [
            Clue(f"{_in_words(tally)}: {result_text(each)}", each.public_id)
            for each, tally in latest.items()
        ]
        yield new_flag(game, Flag.Cause.COACHED, _note(total, len(latest), game.draw), clues)


def _in_words(tally: Tally) -> str:
    return f"{tally.decisions} decisions gave away {tally.mean_loss:.2%} each"


def _note(total: Tally, games: int, draw: int) -> str:
    return (
        f"Plays about as well as the coach. In {games} ladder games, {_in_words(total)} on average:"
        " that is how far the chance to win fell below that of the coach's own choice, counting"
        f" {MOST_LOSS:.0%} at most for one. Under {SUSPECT_LOSS[draw]:.2%} is flagged. That limit"
        " was set on programs, and how near the best people come is not known. It is no proof."
    )

"""Checks an ended daily for cheating. play/services/inspections.py runs these."""

from collections.abc import Iterator

from games.daily.rules import scouting_in
from games.engine import Status
from games.models import Flag, Game, Inspection
from games.models.moderation import Clue
from games.models.solved import read_line
from games.play.queries.long_logs import run_on_log
from games.play.queries.states import replaying
from games.play.services.inspections import MOST_CLUES, new_flag, result_text
from games.solver.signs import fingerprint


def copying_flags(inspection: Inspection) -> Iterator[Flag]:
    """Flags a ranked attempt that has the same moves as a game that ended before it."""
    game = inspection.game
    assert game.daily is not None
    with replaying(game):
        digest = run_on_log(game, fingerprint)
    if not digest:
        return
    Inspection.objects.filter(pk=game.pk).update(fingerprint=digest)
    alike = Game.objects.filter(inspection__fingerprint=digest, daily=game.daily)
    first = alike.order_by("ended_at", "pk").first()
    if first and first != game:
        pairs = [(game, first)]
    else:  # another process may have inspected a later game sooner
        pairs = [(later, game) for later in alike.exclude(pk=game.pk)[:MOST_CLUES]]
    for copy, original in pairs:
        if _is_ranked_human(copy):
            text = f"Played first here: {original.description}, {result_text(original)}"
            note = "The same card moves as an earlier game on this daily"
            yield new_flag(copy, Flag.Cause.COPY, note, [Clue(text, original.public_id)])


def scouting_flags(game: Game) -> Iterator[Flag]:
    """Flags a win whose moves suggest that the player knew the hidden cards."""
    assert game.daily is not None
    if not (_is_ranked_human(game) and game.status == Status.WON and game.daily.line):
        return
    with replaying(game):
        found = run_on_log(game, scouting_in, read_line(game.daily.line))
    if found:
        note, texts = found
        clues = [Clue(text, game.public_id, seq - 1) for seq, text in texts.items()]
        yield new_flag(game, Flag.Cause.SCOUTING, note, clues)


def _is_ranked_human(game: Game) -> bool:
    return game.ranked and not game.player.is_bot

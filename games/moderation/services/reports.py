"""Players' reports of games and names, and the check of a win's pace."""

from django.utils import timezone

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.common.rates import Rate
from games.engine import Status
from games.models import Flag, Game, NameReport
from games.moderation.reasons import ModerationReason

# A whole win at four moves a second leaves no time to read the cards.
FASTEST_HUMAN_MS_A_MOVE = 250

_reports = Rate("reports", 20, seconds=3600, refusal=ModerationReason.MANY_REPORTS)


def check_pace(game: Game) -> None:
    """Flags a win too fast for a person. Games played via the API are exempt."""
    pace = game.ms // game.seq
    suspect = game.status == Status.WON and pace < FASTEST_HUMAN_MS_A_MOVE
    if suspect and game.ranked and not game.via_api:
        note = f"Inhuman pace: {game.seq} moves, {pace} ms each"
        Flag.objects.create(game=game, cause=Flag.Cause.PACE, note=note)


def report(game: Game, reporter: Player, note: str) -> None:
    if reporter.is_guest:
        raise ForbiddenError(ModerationReason.GUEST_REPORT)
    if not (game.ranked and game.is_over):
        raise ForbiddenError(ModerationReason.UNRANKED_REPORT)
    _reports.spend(reporter.pk)
    latest = {"note": note, "is_open": True, "created_at": timezone.now()}  # reopens a closed one
    Flag.objects.update_or_create(game=game, reporter=reporter, defaults=latest)


def report_name(player: Player, reporter: Player, note: str) -> None:
    if reporter.is_guest:
        raise ForbiddenError(ModerationReason.GUEST_NAME_REPORT)
    if player.is_bot or player == reporter:
        raise ForbiddenError(ModerationReason.NAME_NOT_REPORTABLE)
    _reports.spend(reporter.pk)
    latest = {"name": player.username, "note": note, "created_at": timezone.now()}
    NameReport.objects.update_or_create(player=player, reporter=reporter, defaults=latest)

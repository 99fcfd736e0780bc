from django.db.models import Exists, OuterRef, Q
from msgspec.structs import asdict

from accounts.models import Player
from games import models
from games.coach.schemas import analysis_view, review_view
from games.common.export import Section
from games.play.queries.games import public_games


def sections(player: Player) -> dict[str, Section]:
    """Only of public games, since the coach's and the solver's moves name cards."""
    public = Exists(public_games().filter(pk=OuterRef("game")))
    is_solved = Exists(models.Mistake.objects.filter(analysis=OuterRef("pk"), is_solved=True))
    analyses = models.Analysis.objects.filter(public, Q(accuracy__isnull=False) | is_solved)
    analyses = analyses.select_related("game").prefetch_related("mistakes")
    reviews = models.Review.objects.filter(public).select_related("game")
    return {
        "analyses": Section(analyses, "game__player", {}, _analysis),
        "reviews": Section(reviews, "game__player", {}, _review),
    }


def _review(review: models.Review) -> dict[str, object]:
    return {"game": review.game.public_id, **asdict(review_view(review))}


def _analysis(analysis: models.Analysis) -> dict[str, object]:
    """While one is worked out again, it has only the mistakes that were solved."""
    solved = [mistake.seq for mistake in analysis.mistakes.all() if mistake.is_solved]
    found = asdict(analysis_view(analysis)) if analysis.is_done else {}
    game = analysis.game.public_id
    return {"game": game, "version": analysis.version, **found, "solved": solved}

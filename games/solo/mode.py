"""A game played alone: untimed, and ranked on an unseen deal until a peek or a hint."""

from collections.abc import Sequence
from typing import get_args

from django.db.models import DateField, QuerySet, Window
from django.db.models.functions import Cast, RowNumber
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, pgettext

from accounts.models import Player
from games.engine import Numbering, Status
from games.models import Game, Kind, Source
from games.models.game import FRESH_SOURCES
from games.models.mode import GamePage, Mode, Terms, register
from games.play.services.lookalikes import secret_until_for
from games.rankings.board import Leaderboard
from games.solo.board import Period, ScoresBoard
from games.solver.verdicts import Difficulty

# A winnable deal is named by its difficulty, and any other by its source.
_TITLES = {
    Difficulty.EASY.value: gettext_lazy("Easy winnable deal"),
    Difficulty.MEDIUM.value: gettext_lazy("Medium winnable deal"),
    Difficulty.HARD.value: gettext_lazy("Hard winnable deal"),
    Source.RANDOM.value: gettext_lazy("Random deal"),
    Source.TYPED.value: gettext_lazy("Typed deal"),
    Source.PRACTICE.value: gettext_lazy("Practice deal"),
}


@register
class SoloMode(Mode):
    kind = Kind.SOLO.value
    name = gettext_lazy("Solo")
    peek_unranks = True

    def terms(self, game: Game) -> Terms:
        if game.source in FRESH_SOURCES:
            return Terms(ranked=game.rules.has_default_recycles)
        return Terms(secret_until=secret_until_for(game.deck))

    def title(self, game: Game) -> str:
        number, numbering = game.deal_number
        if number:
            return numbered_title(number, numbering)
        return str(_TITLES.get(game.difficulty or game.source, self.name))

    def page(self, game: Game) -> GamePage:
        return GamePage("solo/game.html", reverse("replay", args=[game.public_id]))

    def boards(self, game: Game) -> Sequence[Leaderboard]:
        if not (game.ranked and game.status == Status.WON and game.ended_at):
            return ()
        day = game.ended_at.date()
        return [ScoresBoard.of(game.draw, game.scoring, period, day) for period in get_args(Period)]

    def on_merge(self, games: QuerySet[Game], guest: Player, account: Player) -> None:
        """They stay ranked, since an account can start as many solo games as it likes."""

    def results(self, games: QuerySet[Game]) -> QuerySet[Game]:
        """Only each day's best win can be the best of a week, a month or all time."""
        alike = ("draw", "scoring", "via_api", Cast("ended_at", DateField()))
        place = Window(RowNumber(), partition_by=alike, order_by=["-score", "ms", "ended_at"])
        wins = games.filter(ranked=True, status=Status.WON)
        best = wins.order_by().annotate(place=place).filter(place=1)
        return games.filter(pk__in=best.values("pk"))


def numbered_title(number: int, numbering: Numbering) -> str:
    titles = {
        Numbering.KLONDIKE: pgettext("noun", "Deal %(number)s"),
        Numbering.PYSOL: gettext("PySolFC deal %(number)s"),
        Numbering.GREENFELT: gettext("Green Felt deal %(number)s"),
    }
    return titles[numbering] % {"number": number}

"""A game on a day's shared deal: one ranked attempt against the clock, or practice."""

from collections.abc import Iterable, Sequence
from datetime import date

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy

from accounts.models import Player
from games.daily.board import STREAKS, DailyBoard
from games.daily.queries import ONE_DAY
from games.daily.services.evidence import copying_flags, scouting_flags
from games.engine import Status
from games.models import Daily, Flag, Game, Inspection, Kind, Source
from games.models.daily import ATTEMPT_TIME, PEEK_COST
from games.models.mode import GamePage, Mode, Terms, register
from games.play.services import inspections
from games.rankings.board import Leaderboard
from games.solver.signs import FEWEST_COPIED


@register
class DailyMode(Mode):
    kind = Kind.DAILY.value
    name = pgettext_lazy("the daily challenge", "Daily")

    def terms(self, game: Game) -> Terms:
        secret_until = _daily_of(game).secret_until
        if game.source == Source.PRACTICE:
            return Terms(secret_until=secret_until)
        return Terms(
            ranked=True,
            peek_cost=PEEK_COST,
            clock_at=game.created_at,
            deadline=game.created_at + ATTEMPT_TIME,
            secret_until=secret_until,
        )

    def title(self, game: Game) -> str:
        if game.source != Source.PRACTICE or not game.secret_until:
            return str(self.name)
        day = game.secret_until.date() - ONE_DAY  # which spares a list a query for each daily
        return gettext("Daily of %(date)s") % {"date": date_format(day, gettext("j M"))}

    def page(self, game: Game) -> GamePage:
        return page_for(_daily_of(game).day, game.draw)

    def boards(self, game: Game) -> Sequence[Leaderboard]:
        boards: list[Leaderboard] = []
        if game.ranked:
            boards.append(DailyBoard.of(_daily_of(game).day, game.draw))
        if game.status == Status.WON:  # practice keeps a streak going too
            boards.append(STREAKS)
        return boards

    def results(self, games: QuerySet[Game]) -> QuerySet[Game]:
        return games.filter(Q(ranked=True) | Q(status=Status.WON)).select_related("daily")

    def on_end(self, games: Sequence[Game]) -> None:
        """Practice is inspected too, since a ranked attempt may copy its moves."""
        inspections.queue(game for game in games if game.moves >= FEWEST_COPIED)

    def on_merge(self, games: QuerySet[Game], guest: Player, account: Player) -> None:
        """An attempt stays ranked unless the account has made its own."""
        attempts = account.games.filter(source=Source.DAILY, daily__isnull=False)
        games.filter(daily__in=attempts.values("daily")).update(ranked=False)

    def inspect(self, inspection: Inspection) -> Iterable[Flag]:
        return [*copying_flags(inspection), *scouting_flags(inspection.game)]


def page_for(day: date, draw: int) -> GamePage:
    return GamePage("daily/game.html", reverse("daily", args=[day], query={"draw": draw}), "daily")


def _daily_of(game: Game) -> Daily:
    assert game.daily is not None
    return game.daily

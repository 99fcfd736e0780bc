"""One player's game in a race or at a shared table. It runs on the room's clock, and is secret
until everyone has finished."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.engine import Action, IllegalMoveError, Move, State
from games.models import Flag, Game, Inspection, Kind, Race
from games.models.mode import Mode, Terms, register
from games.play.reasons import GameReason
from games.races.board import RATINGS
from games.races.queries.table_logs import whole_table_of
from games.races.reasons import RaceReason
from games.races.services import results, tables, voiding
from games.races.services.evidence import fed_rating_flags
from games.races.services.seats import move_seats, progress_topic, race_topic, table_topic
from games.rankings.board import Leaderboard

# Each move rewrites its table's order, so this bounds what one costs.
LONGEST_LOG_AT_A_TABLE = 4000


@register
class RaceMode(Mode):
    kind = Kind.RACE.value
    name = pgettext_lazy("noun", "Race")

    def terms(self, game: Game) -> Terms:
        race = _race_of(game)
        return Terms(
            ranked=race.rated,
            via_api=race.via_api,
            clock_at=race.starts_at,
            deadline=race.ends_at,
            secret_until=race.ends_at,
        )

    def url(self, game: Game) -> str:
        return reverse("race", args=[_race_of(game).code])

    def check_move(self, game: Game, state: State, move: Move, via_api: bool) -> None:
        if via_api and game.ranked and not game.via_api:
            raise ForbiddenError(RaceReason.PEOPLE_ONLY)

    def topics(self, game: Game) -> Iterable[str]:
        assert game.race_id is not None
        return [race_topic(game.race_id)]

    def boards(self, game: Game) -> Sequence[Leaderboard]:
        """No board until the race is over. Finishing it then updates every player's row."""
        may_be_rated = game.ranked and not game.deal_is_in_play  # checked first, to save a query
        return [RATINGS, RATINGS.settled] if may_be_rated and _race_of(game).finished_at else []

    def results(self, games: QuerySet[Game]) -> QuerySet[Game]:
        return games.filter(ranked=True).select_related("race")

    def on_end(self, games: Sequence[Game]) -> None:
        results.finish_those_done({game.race_id for game in games if game.race_id})

    def on_merge(self, games: QuerySet[Game], guest: Player, account: Player) -> None:
        super().on_merge(games, guest, account)
        move_seats(guest.seats.filter(game__in=games), account)

    def inspect(self, inspection: Inspection) -> Iterable[Flag]:
        return fed_rating_flags(inspection.game)

    def on_void(self, game: Game, voided: bool) -> Iterable[Game]:
        """The whole race goes with it, since the rivals' ratings depend on this game."""
        return voiding.mark_voided(_race_of(game), voided)


@register
class SharedMode(RaceMode):
    kind = Kind.SHARED.value
    name = gettext_lazy("Shared table")
    allows_peeks = False

    def title(self, game: Game) -> str:
        return gettext("Team game") if _race_of(game).is_team else gettext("Double Solitaire")

    def check_move(self, game: Game, state: State, move: Move, via_api: bool) -> None:
        if state.seq >= LONGEST_LOG_AT_A_TABLE and move is not Action.RESIGN:
            raise IllegalMoveError(GameReason.LOG_FULL, most=LONGEST_LOG_AT_A_TABLE)

    def hint_refusal(self, game: Game) -> str:
        return RaceReason.NO_HINTS_AT_A_TABLE

    def topics(self, game: Game) -> Iterable[str]:
        assert game.race_id is not None
        return [(race_topic if game.is_over else table_topic)(game.race_id)]

    def progress_topics(self, game: Game) -> Iterable[str]:
        assert game.race_id is not None
        return [progress_topic(game.race_id)]

    def on_end(self, games: Sequence[Game]) -> None:
        tables.keep_records(games)
        super().on_end(games)

    def replay_fields(self, game: Game) -> dict[str, Any]:
        return {"table": whole_table_of(game)} if game.is_public else {}

    def replay_url(self, game: Game, viewer: Player | None) -> str:
        """A stranger is not told the room's code, with which they could join its rematch."""
        race = _race_of(game)
        if not viewer or not (
            viewer == game.player
            or viewer.has_perm("games.view_game")
            or race.seats.filter(player=viewer).exists()
        ):
            raise ForbiddenError(RaceReason.PRIVATE_TABLE)
        return reverse("race_replay", args=[race.code])


def _race_of(game: Game) -> Race:
    assert game.race is not None
    return game.race

"""One round's results, read from its games. Nothing here names a card."""

from collections.abc import Mapping
from typing import NamedTuple

from games.events import rules
from games.models import Game, Round


class RoundResult(NamedTuple):
    game: str | None  # none once its player has been deleted
    status: str
    home: int
    score: int
    ms: int
    via_api: bool
    voided_by_operator: bool
    void_reason: str | None  # an organiser's

    @property
    def is_void(self) -> bool:
        return self.voided_by_operator or self.void_reason is not None


class Placing(NamedTuple):
    result: RoundResult
    round_score: rules.RoundScore | None  # none if it is void


def placings_in(
    round_: Round, is_league: bool, players: Mapping[int, int | None]
) -> dict[int, Placing]:
    """By entrant. `players` has the player of each entrant who is counted."""
    results = _results(round_, players)
    merits = {
        entrant: rules.merit(is_league, result.home, result.score, result.ms)
        for entrant, result in results.items()
        if not result.is_void
    }
    scores = rules.round_scores(merits)
    return {entrant: Placing(result, scores.get(entrant)) for entrant, result in results.items()}


def _results(round_: Round, players: Mapping[int, int | None]) -> dict[int, RoundResult]:
    figures = ("status", "home", "score", "ms", "via_api", "voided")
    games = Game.objects.filter(round=round_, ranked=True)
    rows = games.values_list("player", "public_id", *figures, "annulment__reason")
    played = {row[0]: RoundResult(*row[1:]) for row in rows}
    results = {pk: played[player] for pk, player in players.items() if player in played}
    if None in players.values():
        copies = round_.kept_results.values_list("entrant", *figures, "void_reason")
        results |= {row[0]: RoundResult(None, *row[1:]) for row in copies if row[0] in players}
    return results

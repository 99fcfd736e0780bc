"""A room's running score, and the game that the room has reached."""

from typing import NamedTuple

from games.models import Race
from games.races.queries.races import RaceStandings
from games.races.rules import series


class Score(NamedTuple):
    played: int
    wins: list[int]  # for each seat
    winners: list[int] | None  # seat ids, once the series is over


def score_of(standings: RaceStandings) -> Score:
    """The score as this game found it, or as it left it. It needs no query."""
    race, seats = standings.race, [racer.seat for racer in standings.racers]
    counts = race.is_dealt and race.finished_at is not None and not race.voided
    played = race.played_before + counts
    wins = [seat.wins_before + (counts and seat.won) for seat in seats]
    lost = race.lost_before + (counts and race.is_team and not any(seat.won for seat in seats))
    if not series.is_over(race.best_of, max(wins), lost):
        return Score(played, wins, None)
    needed = series.wins_needed(race.best_of)
    winners = [seat.pk for seat, count in zip(seats, wins, strict=True) if count >= needed]
    return Score(played, wins, winners if counts else None)


def current_game(standings: RaceStandings, viewer_id: int | None) -> Race | None:
    """The later game that a link to this one should open. One of its players who has yet to join
    the rematch stays with the results, which offer it. A quick match's link is public, so it leads
    no further."""
    race = standings.race
    if race.rematch_id is None or race.kind != Race.Kind.PRIVATE:
        return None
    latest = Race.objects.filter(first_game=race.first_game_id or race.pk, pk__gt=race.pk).last()
    played = viewer_id and any(racer.seat.player_id == viewer_id for racer in standings.racers)
    if latest and played and latest.pk == race.rematch_id:
        return latest if latest.seats.filter(player=viewer_id).exists() else None
    return latest

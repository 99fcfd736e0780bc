"""Checks a stored result against its log, without the cache."""

from games.engine import IllegalMoveError, MalformedError, State, parse_deck, parse_move
from games.models import Game
from games.models.game import result_of
from games.play.queries.logs import whole_log_of


def differences(game: Game) -> list[str]:
    log = whole_log_of(game)
    if len(log) > game.seq and Game.objects.get(pk=game.pk).seq > game.seq:
        log = log[: game.seq]  # it is being played as we read
    if [entry.seq for entry in log] != list(range(1, len(log) + 1)):
        return ["its log has a gap"]
    try:
        state = State.start(parse_deck(game.deck), game.rules)
        state = state.play_all(parse_move(entry.move) for entry in log)
    except (MalformedError, IllegalMoveError) as error:
        return [f"its log does not replay: {error}"]
    ms = log[-1].ms if log else 0
    # A pause adds the time since the last move, which the log shows only from the next.
    replayed = result_of(state) | {"ms": max(ms, game.ms) if _has_paused(game) else ms}
    return [
        f"{name} is stored as {getattr(game, name)} but replays as {value}"
        for name, value in replayed.items()
        if getattr(game, name) != value
    ]


def _has_paused(game: Game) -> bool:
    """Since its last move."""
    if game.played_at is None or game.seq == 0:
        return False
    return game.clock_at is None or game.clock_at > game.played_at

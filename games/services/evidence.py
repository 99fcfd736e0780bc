"""The background checks for cheating. Each yields unsaved flags, and only an operator decides."""

from collections.abc import Iterator

from games.engine import Move, State, Status
from games.errors import UnavailableError
from games.formats import clock
from games.models import Flag, Game, Inspection
from games.models.moderation import Clue
from games.models.solved import read_line
from games.reasons import Reason
from games.selectors.ladder import ladder_games
from games.selectors.logs import moves_of
from games.selectors.resignations import LATEST_RACES, gifts_to
from games.selectors.states import replaying
from games.services.solver import coach_is_ready, in_background
from games.solver.signs import fingerprint, foresight_in
from games.workers.matching import LATEST_GAMES, is_too_close, matches_in

_MOST_CLUES = 50
_FEWEST_GIFTS = 3


def of_copying(inspection: Inspection) -> Iterator[Flag]:
    """A ranked daily with the moves of a game that ended before it."""
    game = inspection.game
    assert game.daily is not None
    with replaying(game):
        own = fingerprint(_start(game), moves_of(game))
    if not own:
        return
    Inspection.objects.filter(pk=game.pk).update(fingerprint=own)
    alike = Game.objects.filter(inspection__fingerprint=own, daily=game.daily)
    first = alike.order_by("ended_at", "pk").first()
    if first and first != game:
        pairs = [(game, first)]
    else:  # another process may have inspected a later game sooner
        pairs = [(later, game) for later in alike.exclude(pk=game.pk)[:_MOST_CLUES]]
    for copy, original in pairs:
        if _is_contender(copy):
            text = f"Played first here: {original.description}, {_result(original)}"
            note = "The same card moves as an earlier game on this daily"
            yield _flag(copy, Flag.Cause.COPY, note, [Clue(text, original.public_id)])


def of_scouting(game: Game) -> Iterator[Flag]:
    assert game.daily is not None
    if not (_is_contender(game) and game.status == Status.WON and game.daily.line):
        return
    with replaying(game):
        found = foresight_in(_start(game), moves_of(game), read_line(game.daily.line))
    if not found.is_suspect:
        return
    note = (
        f"Scouting: {len(found.delays)} moves passed up turning a card over, and it cost nothing. "
        f"The win took {found.work} moves besides those home; the solver, which sees every card, "
        f"takes {found.solvers_work}"
    )
    clues, told = [], set[Move]()
    for seq, move, passed_up in found.delays:
        if new := [each for each in passed_up if each not in told]:
            told.update(new)
            text = f"Move {seq}: {move}, when {' or '.join(map(str, new))} would turn a card over"
            clues.append(Clue(text, game.public_id, seq - 1))
    yield _flag(game, Flag.Cause.SCOUTING, note, clues)


def of_coaching(inspection: Inspection) -> Iterator[Flag]:
    """A run of ladder games that nearly always choose as the coach does."""
    game = inspection.game
    if not coach_is_ready():
        raise UnavailableError(Reason.SOLVER_WARMING_UP)
    with replaying(game):
        matches, choices = matches_in(_start(game), moves_of(game), in_background)
    Inspection.objects.filter(pk=game.pk).update(matches=matches, choices=choices)
    games = ladder_games(game.player_id, game.draw).filter(pk__lte=game.pk, voided=False)
    inspected = Inspection.objects.filter(game__in=games, choices__gt=0).select_related("game")
    run = list(inspected.order_by("-pk")[:LATEST_GAMES])
    matches, choices = sum(each.matches for each in run), sum(each.choices for each in run)
    if is_too_close(matches, choices):
        note = f"{matches} of {choices} choices in {len(run)} ladder games were the coach's"
        clues = [
            Clue(f"{each.matches} of {each.choices}: {_result(each.game)}", each.game.public_id)
            for each in run
        ]
        yield _flag(game, Flag.Cause.COACHED, note, clues)


def of_feeding(game: Game) -> Iterator[Flag]:
    """A rating that rivals have fed by giving up early."""
    gifts = gifts_to(game.player_id)
    if len(gifts) >= _FEWEST_GIFTS:
        note = f"The rival gave up early in {len(gifts)} of the last {LATEST_RACES} rated races"
        clues = [
            Clue(f"Race {seat.race}: the rival {_result(seat.game)}", seat.game.public_id)
            for seat in gifts
            if seat.game
        ]
        yield _flag(game, Flag.Cause.FED, note, clues)


def _is_contender(game: Game) -> bool:
    return game.ranked and not game.player.is_bot


def _start(game: Game) -> State:
    return State.start(game.cards, game.rules)


def _result(game: Game) -> str:
    return f"{game.status} after {game.moves} moves and {clock(game.ms)}"


def _flag(game: Game, cause: Flag.Cause, note: str, clues: list[Clue]) -> Flag:
    return Flag(game=game, cause=cause, note=note, evidence=clues[:_MOST_CLUES])

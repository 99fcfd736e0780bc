"""The evidence of scouting. It needs no Django, so a worker process can gather it."""

from collections.abc import Iterable

from games.engine import Move, State
from games.solver.signs import foresight_in


def scouting_in(
    start: State, won: Iterable[Move], solvers_line: list[Move]
) -> tuple[str, dict[int, str]] | None:
    """If the win is suspect: a note on it, and the text of each clue by its move's seq."""
    found = foresight_in(start, won, solvers_line)
    if not found.is_suspect:
        return None
    note = (
        f"Scouting: {len(found.delays)} moves passed up turning a card over, and it cost nothing. "
        f"The win took {found.work} moves besides those home; the solver, which sees every card, "
        f"takes {found.solvers_work}"
    )
    clues, listed = {}, set[Move]()
    for seq, move, passed_up in found.delays:
        if new := [each for each in passed_up if each not in listed]:
            listed.update(new)
            others = " or ".join(map(str, new))
            clues[seq] = f"Move {seq}: {move}, when {others} would turn a card over"
    return note, clues

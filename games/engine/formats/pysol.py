"""PySol's boards: a talon, then a line for each column, with face-down cards in <>."""

import re
from collections.abc import Sequence

from games.engine.board import COLUMNS, deal
from games.engine.cards import Card, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats.piles import undealt
from games.engine.formats.words import introduced, words_in

_LABELLED = re.compile(r"\W*(talon|foundations?)\s*:(.*)", re.IGNORECASE)
_LONGEST_COLUMN = 19


def starts(line: str) -> bool:
    return bool(_LABELLED.match(line))


def end(lines: Sequence[str], start: int) -> int:
    """Where the board stops. A short one must not swallow the next deal."""
    labels, columns = set(), 0
    for at in range(start, len(lines)):
        if labelled := _LABELLED.match(lines[at]):
            if columns or labelled[1].lower() in labels:
                return at
            labels.add(labelled[1].lower())
        elif words := words_in(lines[at]):
            if columns == COLUMNS or len("".join(words)) > 4 * _LONGEST_COLUMN:
                return at
            columns += 1
    return len(lines)


def read(text: str) -> Deck:
    with introduced(Reason.IN_PYSOL):
        stock, piles = None, []
        for line in text.splitlines():
            if not (labelled := _LABELLED.match(line)):
                piles += [_cards_in(line)] if words_in(line) else []
            elif labelled[1].lower() == "talon":
                waste, _, talon = labelled[2].replace("<==", "").rpartition("==>")
                if words_in(waste):
                    raise MalformedError(Reason.MID_GAME)
                stock = _cards_in(talon)
            elif re.search(r"-[1-9ATJQK]", labelled[2], re.IGNORECASE):
                raise MalformedError(Reason.MID_GAME)
        if stock is None or not piles:
            raise MalformedError(Reason.PYSOL_PARTS)
        return undealt(piles, stock, set(_cards_in(" ".join(re.findall("<([^<>\n]*)>", text)))))


def write(deck: Deck) -> str:
    board = deal(deck)
    columns = (" ".join([*(f"<{card}>" for card in down), *up]) for down, up in board.tableau)
    return "\n".join([f"Talon: {' '.join(board.stock)}", *columns])


def _cards_in(text: str) -> list[Card]:
    return words_in(re.sub("[<>:]", " ", text))

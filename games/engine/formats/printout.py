"""What Klondike-Solver prints: a board as numbered piles, and then its result."""

import re
from collections.abc import Iterator, Sequence

from games.engine.board import COLUMNS
from games.engine.cards import Card, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats.piles import undealt
from games.engine.formats.words import introduced, words_in

_STOCK, _LAST_PILE = 8, 12  # pile 0 is the waste, and the foundations follow the stock
_LONGEST_STEP = 16  # lines: a move, 13 piles, an estimate and a rule
_PILE = re.compile(r'[\s",;]*+([0-9]{1,2})\s*:(.*)')
_FACE_DOWN = re.compile("[-\u2010-\u2014\u2212]")  # a word processor changes a hyphen
_FIRST_DOWN = re.compile(rf"{_FACE_DOWN.pattern}.*")

# Only plain words and short numbers may follow, so that no deal is ever passed over with a result.
_RESULT = re.compile(
    r"""\W*+(?:(?:solved|minimal\ solution)\ in\b|(?:impossible|unknown)\.|minimum\ moves\ needed:)
    (?:[\s.,;:"()]++|[a-z]++\b|[0-9]{1,12}+\b){0,60}+""",
    re.IGNORECASE | re.VERBOSE,
)
# Every solution turns a card over, as F2 does. That tells its moves from cards such as 2C.
_MOVES = re.compile(
    r"""(?=.*\bF[1-7]\b)\s*+
    (?:(?:DR[0-9]+|NEW|F[1-7]|[1-7WCDHS][1-7CDHS](?:-[0-9]+)?)(?:\s++|$))++""",
    re.IGNORECASE | re.VERBOSE,
)
_RULE = re.compile(r"\s*-{40}\s*")
_STEP = re.compile(r"\s*(?:move|draw) ", re.IGNORECASE)


def starts(line: str) -> bool:
    """A board starts at pile 0, the waste, or at pile 1 if that empty line was not copied."""
    found = _PILE.match(line)
    return bool(found and (found[1] == "0" or (found[1] == "1" and len(words_in(found[2])) == 1)))


def end(lines: Sequence[str], start: int) -> int:
    """The numbers rise, so a short board does not swallow the next."""
    last = -1
    for at in range(start, len(lines)):
        if (found := _PILE.match(lines[at])) and int(found[1]) > last:
            last = int(found[1])
        elif words_in(lines[at]):
            return at
    return len(lines)


def read(text: str) -> Deck:
    with introduced(Reason.IN_PRINTOUT):
        piles = {int(found[1]): found[2] for found in map(_PILE.match, text.splitlines()) if found}
        if not piles.keys() >= set(range(1, _STOCK + 1)) or max(piles) > _LAST_PILE:
            raise MalformedError(Reason.PRINTOUT_PARTS)
        columns = [piles.pop(number) for number in range(1, COLUMNS + 1)]
        stock = _cards_in(piles.pop(_STOCK))
        if any(map(_cards_in, piles.values())):
            raise MalformedError(Reason.MID_GAME)
        # Without the marks, or with one in front, the piles may be another program's, bottom first.
        down = {
            card for part in _FIRST_DOWN.findall("\n".join(columns)) for card in _cards_in(part)
        }
        if not down or any(down.intersection(_cards_in(column)[:1]) for column in columns):
            raise MalformedError(Reason.PRINTOUT_PARTS)
        return undealt([_cards_in(column)[::-1] for column in columns], stock, down)


def without_results(lines: Sequence[str]) -> Iterator[str]:
    """Blanks each result, and the solution that may follow it as moves or as a board for each."""
    after_result = in_replay = False
    for at, line in enumerate(lines):
        is_rule = after_result and bool(_RULE.fullmatch(line))
        if is_rule:
            in_replay = _is_a_step(lines[at + 1 : at + 3 * _LONGEST_STEP])
        is_solution = is_rule or in_replay or (after_result and _MOVES.fullmatch(line))
        if line.strip():
            after_result = bool(is_solution or _RESULT.fullmatch(line))
        yield "" if after_result else line


def _is_a_step(following: Sequence[str]) -> bool:
    """Whether a move and a board come before the next rule. A truncated step may hide a deal."""
    step = [line for line in following if line.strip()][:_LONGEST_STEP]
    return bool(step and _STEP.match(step[0])) and any(map(_RULE.fullmatch, step))


def _cards_in(text: str) -> list[Card]:
    return words_in(_FACE_DOWN.sub(" ", text))

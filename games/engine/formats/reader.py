"""Finds the deals in a text, whatever their formats."""

import re
from collections.abc import Sequence
from contextlib import nullcontext

from games.engine.cards import CARDS, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats import digits, names, plain, printout, pysol, solvitaire
from games.engine.formats.tables import DELIMITERS, Table
from games.engine.formats.words import introduced, quote, tidy, words_in

# A comment starts at an unquoted #. These whole lines are comments too: one that starts with "#
# (a spreadsheet has quoted it) or with //, and a Markdown code fence.
_COMMENT = re.compile(r'^\s*(?:"#|//|```\w*\s*$).*|("[^"]*")|#.*')
_GAME_NUMBER = re.compile(r"\W*game\s*:\s*-?[0-9]+\W*$", re.IGNORECASE)
_NEAR_MISSES = {
    r"[0-9]+([.,][0-9]+)?E\+15[45]": Reason.ROUNDED_DIGITS,
    r"[0-9\s,.]+": Reason.NUMBER_FOR_DECK,
    rf"[^{DELIMITERS}]*[{DELIMITERS}].*": Reason.NO_DECK_COLUMN,
}


def read_decks(text: str) -> list[Deck]:
    """Every deal in a file. If one cannot be read, the refusal names its line."""
    if decks := _decks_in(text, is_file=True):
        return decks
    raise MalformedError(Reason.NO_DEAL)


def read_deck(text: str) -> Deck:
    """The one deal that a text holds."""
    decks = _decks_in(text, is_file=False)
    if not decks:
        raise MalformedError(Reason.EMPTY_DECK)
    if len(decks) > 1:
        raise MalformedError(Reason.SEVERAL_DEALS, count=len(decks))
    return decks[0]


def _decks_in(text: str, is_file: bool) -> list[Deck]:
    raw = text.replace("\ufeff", "").splitlines()  # for tables, since tidying could make a comma
    lines = list(printout.without_results([_COMMENT.sub(r"\1", tidy(line)) for line in raw]))
    headers = {at: table for at, line in enumerate(raw) if (table := Table.headed_by(line))}
    titles_end = min(headers, default=0)
    decks: list[Deck] = []
    table, at = None, 0
    while at < len(lines):
        if not raw[at].strip():
            at += 1
            continue
        with introduced(Reason.AT_LINE, line=at + 1) if is_file else nullcontext():
            if at in headers:
                table, at = headers[at], at + 1
            elif table and (row := table.row_at(raw, at)):
                cell, at = row
                decks.append(read_deck(cell))
            elif found := _deals_at(lines, at):
                more, at = found
                decks += more
            elif at < titles_end or not words_in(lines[at]):
                at += 1
            else:
                raise _why_not_a_deal(lines[at])
    return decks


def _deals_at(lines: Sequence[str], at: int) -> tuple[list[Deck], int] | None:
    """The deals that start on this line and the next line's index, or None if none starts."""
    line = lines[at]
    if solvitaire.starts(line):
        end = solvitaire.end(lines, at)
        return list(solvitaire.read_all("\n".join(lines[at:end]))), end
    if names.starts(line):
        read, end = names.read, at + 1
    elif pysol.starts(line):
        read, end = pysol.read, pysol.end(lines, at)
    elif printout.starts(line):
        read, end = printout.read, printout.end(lines, at)
    elif plain.starts(line):
        read, end = plain.read, _end_of_run(lines, at, is_digits=False)
    elif digits.starts(line):
        read, end = digits.read, _end_of_run(lines, at, is_digits=True)
    elif _GAME_NUMBER.match(line):
        raise MalformedError(Reason.FOREIGN_GENERATOR)
    else:
        return None
    return [read("\n".join(lines[at:end]))], end


def _end_of_run(lines: Sequence[str], start: int, is_digits: bool) -> int:
    """A deal may be wrapped over several lines. One that is short must not swallow the next."""
    parts_of, whole = (digits.run_together, digits.LENGTH) if is_digits else (words_in, len(CARDS))
    others = (plain if is_digits else digits, names, printout, pysol, solvitaire)
    total = len(parts_of(lines[start]))
    for at in range(start + 1, len(lines)):
        if total >= whole or any(other.starts(lines[at]) for other in others):
            return at
        if (size := len(parts_of(lines[at]))) > max(whole - total, whole / 2):
            return at
        total += size
    return len(lines)


def _why_not_a_deal(line: str) -> MalformedError:
    text = line.strip(f' "{DELIMITERS}')
    for pattern, reason in _NEAR_MISSES.items():
        if re.fullmatch(pattern, text, re.IGNORECASE):
            return MalformedError(reason)
    return MalformedError(Reason.UNKNOWN_FORMAT, text=quote(text))

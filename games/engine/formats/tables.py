"""A CSV or TSV file with a header, and a deal in the `deck` column of each row."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from games.engine.cards import CARDS
from games.engine.errors import MalformedError, Reason
from games.engine.formats import digits, names, plain, pysol, solvitaire
from games.engine.formats.words import words_in

DELIMITERS = ",;\t"

# A first cell of "#" or "#12" is not a comment, since rows are often numbered that way.
_COMMENT = re.compile(rf'\s*"?#(?![0-9"{DELIMITERS}])')


class Table(NamedTuple):
    delimiter: str
    columns: list[str]

    @classmethod
    def headed_by(cls, line: str) -> Self | None:
        if "deck" not in line.lower() or _COMMENT.match(line):
            return None
        if any(map(_starts_a_deal, [line, *re.split(f'[{DELIMITERS}]"?', line)])):
            return None  # a row, in which some other cell says "deck"
        readings = (cls(each, _cells([line.lower()], 0, each)[0]) for each in DELIMITERS)
        tables = [table for table in readings if "deck" in table.columns]
        return max(tables, key=lambda table: len(table.columns), default=None)

    def row_at(self, lines: Sequence[str], start: int) -> tuple[str, int] | None:
        """The deck's cell, and where the row stops. None if the line is not a row, such as a deal
        in another format that follows the table."""
        line = lines[start]
        is_json = re.match(r'[\s\[]*\{\s*"', line) and "\t" not in line
        has_cells = line.startswith('"') or (len(self.columns) > 1 and self.delimiter in line)
        if is_json or not has_cells or not words_in(line) or _COMMENT.match(line):
            return None
        (cells, end), column = _cells(lines, start, self.delimiter), self.columns.index("deck")
        others = cells[:column] + cells[column + 1 :]
        if end > start + 1 and any(map(self._has_swallowed_a_row, others)):
            raise MalformedError(Reason.OPEN_QUOTE)
        if len(cells) == len(CARDS) > len(self.columns):  # not a row, but a deck with commas
            return line, end
        is_unquoted = len(cells) == len(self.columns) + len(CARDS) - 1  # so each card is a cell
        return " ".join(cells[column : column + (len(CARDS) if is_unquoted else 1)]), end

    def _has_swallowed_a_row(self, cell: str) -> bool:
        """A stray quotation mark makes one cell of all that follows it."""
        rows = [line for line in cell.splitlines() if self.delimiter in line]
        parts = [part for row in rows for part in row.split(self.delimiter)]
        return any(map(_is_a_whole_deal, parts))


def _is_a_whole_deal(text: str) -> bool:
    return set(words_in(text)) >= set(CARDS) or digits.starts(text)


def _starts_a_deal(text: str) -> bool:
    is_cards = plain.starts(text) and len(words_in(text)) > 1
    return is_cards or any(kind.starts(text) for kind in (digits, names, pysol, solvitaire))


def _cells(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int]:
    rest = (f"{lines[at]}\n" for at in range(start, len(lines)))
    rows = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(rows)], start + rows.line_num
    except csv.Error as error:  # a cell past the module's limit on size
        raise MalformedError(Reason.OPEN_QUOTE) from error

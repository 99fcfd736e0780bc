"""A CSV or TSV file with a header, and a deal in the `deck` column of each row."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from games.engine.errors import MalformedError, Reason
from games.engine.formats.words import words_in

DELIMITERS = ",;\t"


class Table(NamedTuple):
    delimiter: str
    names: list[str]

    @classmethod
    def headed_by(cls, line: str) -> Self | None:
        if "deck" not in line.lower() or _is_comment(line) or line.lstrip().startswith("{"):
            return None
        readings = (cls(each, _cells([line.lower()], 0, each)[0]) for each in DELIMITERS)
        tables = [table for table in readings if "deck" in table.names]
        return max(tables, key=lambda table: len(table.names), default=None)

    def row_at(self, lines: Sequence[str], start: int) -> tuple[str, int] | None:
        """The deck's cell, and where the row stops. None for what is no row, such as a deal in
        another format that follows the table."""
        line = lines[start]
        is_json = line.lstrip().startswith("{") and "\t" not in line
        has_cells = line.startswith('"') or (len(self.names) > 1 and self.delimiter in line)
        if is_json or not has_cells or not words_in(line) or _is_comment(line):
            return None
        cells, end = _cells(lines, start, self.delimiter)
        return dict(zip(self.names, cells, strict=False)).get("deck", ""), end


def _is_comment(line: str) -> bool:
    """Not so a first cell of "#" or "#12", which is how rows are often numbered."""
    return bool(re.match(rf'\s*"?#(?![0-9]*"?[{DELIMITERS}])', line))


def _cells(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int]:
    rest = (f"{lines[at]}\n" for at in range(start, len(lines)))
    rows = csv.reader(rest, delimiter=delimiter, skipinitialspace=True)
    try:
        cells = [cell.strip() for cell in next(rows)]
    except csv.Error as error:  # a cell past the module's limit on size
        raise MalformedError(Reason.OPEN_QUOTE) from error
    end = start + rows.line_num
    if end > start + 1 and "".join(lines[start:end]).count('"') % 2:
        raise MalformedError(Reason.OPEN_QUOTE)  # which would swallow the rows below
    return cells, end

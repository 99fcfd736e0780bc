"""Describes the parts of an account's download. A feature's export.py has `sections(player)`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import Expression, Q, QuerySet

GAME_ID = "game__public_id"


class Section(NamedTuple):
    """A list in the download."""

    rows: QuerySet[Any]
    owner: str  # the lookup from a row to the account
    columns: dict[str, str | Expression]
    view: Callable[[Any], object] | None = None  # in place of columns


def table(model: Any, owner: str, fields: str = "", only: Q | None = None, **more: Any) -> Section:
    """`fields` keep their names. Each of `more` is a lookup or an expression."""
    columns = more | {name: name for name in fields.split()}
    return Section(model._default_manager.filter(only or Q()), owner, columns)

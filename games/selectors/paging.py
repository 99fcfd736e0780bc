from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet

T = TypeVar("T")
M = TypeVar("M", bound=Model)

PAGE_SIZE = 50


class Slice(NamedTuple, Generic[T]):
    """One page of a list, as parts/paging.html takes it."""

    rows: list[T]
    number: int
    has_next: bool


def sliced(rows: "Sequence[T] | QuerySet[M, T]", number: int, size: int = PAGE_SIZE) -> Slice[T]:
    start = (number - 1) * size
    found = list(rows[start : start + size + 1])
    return Slice(found[:size], number, len(found) > size)

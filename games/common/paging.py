"""Pages of a list, and ways to read or loop over many rows without holding up other requests."""

from collections.abc import Iterable, Iterator, Sequence
from time import monotonic
from typing import Annotated, Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from msgspec import Meta, Struct

from admission.gate import give_way
from games.common.reading import if_invalid
from games.common.reasons import Reason

T = TypeVar("T")
M = TypeVar("M", bound=Model)

PAGE_SIZE = 50
_SLICE_SECONDS = 0.003


class ListPage(NamedTuple, Generic[T]):
    """One page of a list, as parts/paging.html takes it."""

    rows: list[T]
    number: int
    has_next: bool


def sliced(rows: "Sequence[T] | QuerySet[M, T]", number: int, size: int = PAGE_SIZE) -> ListPage[T]:
    start = (number - 1) * size
    found = list(rows[start : start + size + 1])
    return ListPage(found[:size], number, len(found) > size)


def in_pages(rows: QuerySet[M], size: int) -> Iterator[list[M]]:
    """All the rows by primary key, in flat memory. Unlike `iterator()` it keeps no cursor open,
    so it may go on in another thread, or through a connection pooler."""
    rest = rows = rows.order_by("pk")
    while page := list(rest[:size]):
        rest = rows.filter(pk__gt=page[-1].pk)
        yield page


def paced(items: Iterable[T]) -> Iterator[T]:
    """For a long loop: gives up its slot at the gate every few milliseconds."""
    due = monotonic() + _SLICE_SECONDS
    for item in items:
        yield item
        if monotonic() > due:
            give_way()
            due = monotonic() + _SLICE_SECONDS


class PageQuery(Struct):
    page: Annotated[int, Meta(ge=1, le=1_000_000), if_invalid(Reason.BAD_PAGE)] = 1

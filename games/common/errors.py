"""Why a request was refused, in the terms that REST and the sockets share.

A refusal is an exception with a reason and its parameters: `raise ForbiddenError(reason, most=8)`.
Reasons are listed in each package's reasons.py, and the engine's in games/engine/errors.py. At the
edge, `refusal_for` gives the status, the `code` and the message in the caller's language.
`str(error)` is always English.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from django.db import InterfaceError, OperationalError
from django.db.models import Model, QuerySet
from django.utils.translation import gettext

from admission.gate import BusyError
from games.common import metrics
from games.common.reasons import Reason
from games.engine import IllegalMoveError, MalformedError
from games.engine.errors import RefusalError

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=Model)


class ServiceError(RefusalError):
    status: int
    code: str  # for programs


class NotFoundError(ServiceError):
    """Also raised for what the caller may not see, so that nobody can tell the two apart."""

    status, code = 404, "not_found"


class UnauthorizedError(ServiceError):
    status, code = 401, "unauthorized"


class ForbiddenError(ServiceError):
    status, code = 403, "forbidden"


class OutOfSyncError(ServiceError):
    status, code = 409, "out_of_sync"


class DamagedGameError(ServiceError):
    """The stored deck, rules and log do not replay."""

    status, code = 410, "damaged"


class TooLargeError(ServiceError):
    status, code = 413, "too_large"


class TooManyError(ServiceError):
    status, code = 429, "throttled"

    def __init__(self, message: str, retry_after: int, **params: object) -> None:
        super().__init__(message, **params)
        self.retry_after = retry_after


class UnavailableError(ServiceError):
    """Nothing changed, and the same request may work in a moment."""

    status, code = 503, "unavailable"


class QueueFullError(BusyError):
    """Answered like any `BusyError`: a 503 with a time to retry after."""


class Refusal(NamedTuple):
    status: int
    code: str
    message: str
    retry_after: int | None = None  # seconds


_ENGINE_CODES: dict[type[Exception], tuple[int, str]] = {
    MalformedError: (400, "malformed"),
    IllegalMoveError: (422, "illegal_move"),
}
DATABASE_AWAY = (OperationalError, InterfaceError)
TEMPORARY = (UnavailableError, BusyError)  # the same work may succeed in a moment
EXPECTED: tuple[type[Exception], ...] = (ServiceError, *_ENGINE_CODES, BusyError, *DATABASE_AWAY)


def refusal_for(error: Exception) -> Refusal:
    """What to tell the caller about one of the EXPECTED errors, in the active language."""
    wait = error.retry_after if isinstance(error, TooManyError | BusyError) else None
    if not isinstance(error, RefusalError):
        error = UnavailableError(Reason.BUSY if wait else Reason.NO_DATABASE)
    if isinstance(error, ServiceError):
        status, code = error.status, error.code
    else:
        status, code = _ENGINE_CODES[type(error)]
    metrics.refusals.labels(code).inc()
    return Refusal(status, code, error.words(gettext), wait)


def first_or_404(rows: QuerySet[M], reason: str) -> M:
    if (row := rows.first()) is None:
        raise NotFoundError(reason)
    return row


@contextmanager
def isolated(subject: str) -> Iterator[None]:
    """Logs a failure of one item in a sweep, so that the others go on. An outage is raised."""
    try:
        yield
    except DATABASE_AWAY:
        raise
    except Exception:
        logger.exception("Skipped %s", subject)

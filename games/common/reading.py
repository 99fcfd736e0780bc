"""Reads what a client sent into one of our structs, or says plainly what is wrong with it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from games.common.reasons import Reason
from games.engine import MalformedError
from games.engine.errors import Phrase
from games.engine.rules import MOST_RECYCLES
from games.models.event import LONGEST_BREAK, MOST_DAYS, MOST_ROUNDS
from games.models.race import LONGEST_SECONDS

T = TypeVar("T")

_OBJECT = msgspec.json.Decoder(dict[str, Any])
_FIELD_ERRORS = {
    "seq": Phrase(Reason.BAD_SEQ),
    "move": Phrase(Reason.BAD_MOVE),
    "draw": Phrase(Reason.BAD_DRAW),
    "scoring": Phrase(Reason.BAD_SCORING),
    "max_recycles": Phrase(Reason.BAD_MAX_RECYCLES, {"most": MOST_RECYCLES}),
    "deal": Phrase(Reason.BAD_DEAL),
    "difficulty": Phrase(Reason.BAD_DIFFICULTY),
    "number": Phrase(Reason.BAD_NUMBER),
    "numbering": Phrase(Reason.BAD_NUMBERING),
    "status": Phrase(Reason.BAD_STATUS),
    "limit": Phrase(Reason.BAD_LIMIT),
    "deck": Phrase(Reason.BAD_DECK),
    "again": Phrase(Reason.BAD_AGAIN),
    "replaces": Phrase(Reason.BAD_REPLACES),
    "note": Phrase(Reason.BAD_NOTE),
    "page": Phrase(Reason.BAD_PAGE),
    "period": Phrase(Reason.BAD_PERIOD),
    "seconds": Phrase(Reason.BAD_SECONDS, {"most": LONGEST_SECONDS}),
    "against": Phrase(Reason.BAD_AGAINST),
    "level": Phrase(Reason.BAD_LEVEL),
    "reaction": Phrase(Reason.BAD_REACTION),
    "via_api": Phrase(Reason.BAD_VIA_API),
    "provisional": Phrase(Reason.BAD_PROVISIONAL),
    "idle": Phrase(Reason.BAD_IDLE),
    "following": Phrase(Reason.BAD_FOLLOWING),
    "format": Phrase(Reason.BAD_FORMAT),
    "starts_at": Phrase(Reason.BAD_START),
    "rounds": Phrase(Reason.BAD_ROUNDS, {"most": MOST_ROUNDS}),
    "best_of": Phrase(Reason.BAD_BEST_OF),
    "break_seconds": Phrase(Reason.BAD_BREAK, {"most": LONGEST_BREAK}),
    "days": Phrase(Reason.BAD_DAYS, {"most": MOST_DAYS}),
}


def decode(data: str | bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig") if isinstance(data, bytes) else data
        return _OBJECT.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MalformedError(Reason.NOT_JSON) from error


def read_query(query: Mapping[str, Any], shape: type[T]) -> T:
    """Reads a query string. Parameters that the struct does not name are ignored."""
    names = (field.name for field in msgspec.structs.fields(cast(type[Struct], shape)))
    return read({name: query[name].lower() for name in names if name in query}, shape, strict=False)


def read(fields: object, shape: type[T], strict: bool = True) -> T:
    try:
        return msgspec.convert(fields, shape, strict=strict)
    except msgspec.ValidationError as error:
        at = re.search(r" - at `\$\.(\w+)`$", str(error))
        if at and (known := _FIELD_ERRORS.get(at[1])):
            raise MalformedError(known.reason, **known.params) from error
        # No page sends such a request, so msgspec's own English is for a programmer.
        raise MalformedError(Reason.INVALID, detail=str(error)[:200]) from error


# Loose, since the services tidy such text and then say what is wrong with it.
Text = Annotated[str, Meta(max_length=5000)]
Slug = Annotated[str, Meta(pattern=r"^[\w-]*$", max_length=60)]

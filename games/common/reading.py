"""Reads what a client sent into one of our structs, or says plainly what is wrong with it."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct

from games.common.reasons import Reason
from games.engine import MalformedError
from games.engine.errors import Phrase

T = TypeVar("T", bound=Struct)

# Loose, since the services tidy such text and then say what is wrong with it.
Text = Annotated[str, Meta(max_length=5000)]
Slug = Annotated[str, Meta(pattern=r"^[\w-]*$", max_length=60)]

_OBJECT = msgspec.json.Decoder(dict[str, Any])


def if_invalid(reason: str, **params: object) -> Meta:
    """Gives a field its own error message. It must be in the field's outermost `Annotated`."""
    return Meta(extra={"error": Phrase(reason, params)})


def decode(data: str | bytes) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig") if isinstance(data, bytes) else data
        return _OBJECT.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MalformedError(Reason.NOT_JSON) from error


def read_query(query: Mapping[str, Any], shape: type[T]) -> T:
    """Reads a query string. Parameters that the struct does not name are ignored."""
    names = (field.name for field in msgspec.structs.fields(shape))
    return read({name: query[name].lower() for name in names if name in query}, shape, strict=False)


def read(fields: object, shape: type[T], strict: bool = True) -> T:
    try:
        return msgspec.convert(fields, shape, strict=strict)
    except msgspec.ValidationError as error:
        at = re.search(r" - at `\$\.(\w+)`$", str(error))
        if at and (phrase := _error_of(shape, at[1])):
            raise MalformedError(phrase.reason, **phrase.params) from error
        # No page sends such a request, so msgspec's own English is for a programmer.
        raise MalformedError(Reason.INVALID, detail=str(error)[:200]) from error


def _error_of(shape: type[Struct], name: str) -> Phrase | None:
    types = {field.encode_name: field.type for field in msgspec.structs.fields(shape)}
    metas = (each for each in get_args(types.get(name)) if isinstance(each, Meta))
    return next((meta.extra["error"] for meta in metas if meta.extra), None)

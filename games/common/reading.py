"""Reads what a client sent into one of our structs, or says plainly what is wrong with it."""

import codecs
import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from msgspec import Meta, Raw, Struct

from admission.json_limits import DEEPEST, MOST_VALUES, is_within_limits
from games.common.reasons import Reason
from games.engine import MalformedError
from games.engine.errors import Phrase

T = TypeVar("T", bound=Struct)
Decoded = TypeVar("Decoded")

# Loose, since the services tidy such text and then say what is wrong with it.
Text = Annotated[str, Meta(max_length=5000)]
Slug = Annotated[str, Meta(pattern=r"^[\w-]*$", max_length=60)]

_OBJECT = msgspec.json.Decoder(dict[str, Any])
_VALUE = msgspec.json.Decoder()
_RAW_FIELDS = msgspec.json.Decoder(dict[str, Raw])
# No page sends such a request, so this is for a programmer.
_OVER_LIMITS = f"Send a JSON object of {MOST_VALUES} values at most, nested {DEEPEST} deep at most"


def if_invalid(reason: str, **params: object) -> Meta:
    """Gives a field its own error message. It must be in the field's outermost `Annotated`."""
    return Meta(extra={"error": Phrase(reason, params)})


def decode(data: str | bytes) -> dict[str, Any]:
    """For a socket's message, which is small."""
    return _decode(_OBJECT, data.encode() if isinstance(data, str) else data)


def raw_fields(body: bytes) -> dict[str, Raw]:
    """For a request's body. `read` builds only those that its struct names."""
    return _decode(_RAW_FIELDS, body)


def _decode(decoder: msgspec.json.Decoder[Decoded], data: bytes) -> Decoded:
    if not is_within_limits(data):
        raise MalformedError(Reason.INVALID, detail=_OVER_LIMITS)
    try:
        return decoder.decode(data.removeprefix(codecs.BOM_UTF8))
    except (msgspec.DecodeError, UnicodeError) as error:
        raise MalformedError(Reason.NOT_JSON) from error


def read_query(query: Mapping[str, Any], shape: type[T]) -> T:
    """Reads a query string. Parameters that the struct does not name are ignored."""
    names = (field.name for field in msgspec.structs.fields(shape))
    return read({name: query[name].lower() for name in names if name in query}, shape, strict=False)


def read(fields: Any, shape: type[T], strict: bool = True) -> T:
    """`fields` is a mapping, such as `decode` or `raw_fields` gives."""
    known = shape.__struct_encode_fields__
    built = {
        name: _decode(_VALUE, bytes(value)) if type(value) is Raw and name in known else value
        for name, value in fields.items()
    }
    try:
        return msgspec.convert(built, shape, strict=strict)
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

"""Builds the OpenAPI schema from the same structs that the routes read and write."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerExtension
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

Handler = TypeVar("Handler", bound=Callable[..., Any])

_REFERENCE = "#/components/schemas/{name}"
_REFUSALS = {
    400: "malformed: the request could not be read",
    401: "unauthorized: the token is missing or no longer good",
    403: "forbidden",
    404: "not_found: there is no such thing, or the caller may not see it",
    409: "out_of_sync: the seq is not the game's next",
    413: "too_large",
    422: "illegal_move: the rules refuse it",
    429: "throttled: Retry-After gives the seconds to wait",
    503: "unavailable: nothing changed, so try again",
}


class Error(msgspec.Struct):
    """The message is written for a player."""

    code: str
    message: str


def route(
    name: str,
    responses: dict[Any, Any],
    refusals: tuple[int, ...] = (),
    body: type | None = None,
    query: type | None = None,
) -> Callable[[Handler], Handler]:
    """Describes a handler. The refusals that follow from the arguments need not be listed.
    A response that is not JSON has its status and its media type as its key."""
    implied = (401, 503, *((400, 403, 413) if body else ()), *((400,) if query else ()))
    errors = {
        code: OpenApiResponse(Error, _REFUSALS[code]) for code in sorted({*refusals, *implied})
    }
    fields = _schemas_of(query)[query.__name__]["properties"] if query else {}
    return extend_schema(
        operation_id=name,
        request=body,
        responses={**responses, **errors},
        parameters=[OpenApiParameter(field, schema) for field, schema in fields.items()],
    )


def _schemas_of(struct: type) -> dict[str, Any]:
    return msgspec.json.schema_components([struct], ref_template=_REFERENCE)[1]


class StructSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = msgspec.Struct
    match_subclasses = True

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        return str(self.target.__name__)

    def map_serializer(self, auto_schema: Any, direction: Any) -> Any:
        schemas = _schemas_of(self.target)
        own = schemas.pop(self.target.__name__)
        for name, schema in schemas.items():
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)  # type: ignore[no-untyped-call]
            auto_schema.registry.register_on_missing(component)
        return own

    def get_identity(self, auto_schema: Any, direction: Any) -> Any:
        return self.target.__name__


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.authentication.TokenAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "The word Token, a space, and the key"
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": description,
        }

"""`{% shared draw day=month.first %}...{% endshared %}` renders its content once for each language
and set of values, and keeps the result in this process.

The content sees the named values and nothing else: no request, no user and no blocks. So nothing
personal gets in by accident, and the result is never stale, provided that the content reads neither
the clock nor the database. Values must be immutable, and compare by all that they show: no models.
It is rendered in UTC, so pass in a time that is already formatted for its reader.

Use it only where it saves a busy page 0.05 ms or more; docs/performance.md has the figures.
"""

from datetime import UTC
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.base import FilterExpression, Parser, Token
from django.utils import timezone
from django.utils.translation import get_language

register = template.Library()

MOST_KEPT = 1000


@register.tag
def shared(parser: Parser, token: Token) -> template.Node:
    named = (bit.partition("=") for bit in token.split_contents()[1:])
    values = {name: parser.compile_filter(value or name) for name, _, value in named}
    content = parser.parse(["endshared"])
    parser.delete_first_token()
    return _Shared(content, values)


class _Shared(template.Node):
    child_nodelists = ()  # or each render would search its content for blocks

    def __init__(self, content: template.NodeList, values: dict[str, FilterExpression]) -> None:
        self.nodelist, self._values = content, values

    def render(self, context: template.Context) -> str:
        values = {name: value.resolve(context, True) for name, value in self._values.items()}
        render = _render.__wrapped__ if settings.DEBUG else _render
        return render(self, get_language(), **values)


@lru_cache(MOST_KEPT, typed=True)  # typed, since a safe string equals one that must be escaped
def _render(node: _Shared, language: str | None, /, **values: object) -> str:
    content = template.Template("")
    content.nodelist = node.nodelist
    with timezone.override(UTC):  # readers in every zone share it
        return content.render(template.Context(values))

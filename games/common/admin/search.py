"""The admin's search, in any script. Django's own ignores case only in ASCII on SQLite, and on a
PostgreSQL with the C locale."""

import re
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.text import smart_split, unescape_string_literal

from accounts import spelling
from accounts.models import Name, named

_MOST_WORDS = 8  # each is a scan of the table, so any more are ignored


class AnyCaseSearch(admin.ModelAdmin):  # type: ignore[type-arg]
    """As in Django, each word or quoted phrase must be in one of `search_fields`, and "=" asks for
    a whole value. A `username` is also found by its player's former names."""

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        def matching(text: str) -> Q:
            return reduce(or_, (_has(field, text) for field in self.search_fields))

        if not (self.search_fields and (whole := search_term.strip())):
            return queryset, False
        words = islice(smart_split(whole), _MOST_WORDS)
        each_word = Q(*(matching(_unquoted(word)) for word in words))
        found = self.model.objects.filter(each_word | matching(whole))  # a name may have spaces
        return queryset.filter(pk__in=found.values("pk")), False


def _has(field: str, text: str) -> Q:
    path, is_whole = field.removeprefix("="), field.startswith("=")
    player = path.removesuffix("username") + "pk__in"
    if is_whole:
        return Q((player, named(text)) if path.endswith("username") else (f"{path}__iexact", text))
    if text.isascii():  # SQLite calls back into Python for a pattern, once for each row
        found = Q((f"{path}__icontains", text))
    else:
        found = Q((f"{path}__regex", "".join(map(_in_any_case, text))))
    if path.endswith("username") and (key := spelling.loose(text)):
        return found | Q((player, Name.objects.filter(loose__contains=key).values("player")))
    return found


def _in_any_case(character: str) -> str:
    """A pattern that Python and PostgreSQL read alike."""
    cases = {character, character.upper(), character.lower(), character.upper().lower()}
    return f"(?:{'|'.join(map(re.escape, sorted(cases)))})"


def _unquoted(word: str) -> str:
    return unescape_string_literal(word) if word[0] == word[-1] and word[0] in "\"'" else word

from functools import lru_cache

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# This preset escapes HTML. Our content security policy would block a picture from elsewhere.
_parser = MarkdownIt("js-default", {"breaks": True}).disable("image")


@lru_cache(16)  # the operator's three pages in each language, and the announcement
def as_html(text: str, *, inline: bool = False) -> SafeString:
    return SafeString(_parser.renderInline(text) if inline else _parser.render(text))

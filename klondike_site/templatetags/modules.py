"""`{% module "js/shell/page.js" %}` loads an ES module, `{% catalog %}` its translations, and
`{% stylesheet "css/pages/table.css" %}` a page's styles. Outside debug they load the bundles."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.translation import get_language

from klondike_site import catalogs

register = template.Library()

# In a source file, or minified.
_IMPORT = re.compile(r'(?:^(?:import|\}) [^;]*?|\b(?:from|import))"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def module(name: str) -> str:
    return _script(_shipped(name))


@register.simple_tag
def stylesheet(name: str) -> str:
    return format_html('<link rel="stylesheet" href="{}">', static(_shipped(name)))


@register.simple_tag
def catalog() -> str:
    """Deferred scripts and modules run in document order, so it must come before any module."""
    if (language := str(get_language())) == settings.LANGUAGE_CODE:
        return ""
    return format_html('<script defer src="{}"></script>', catalogs.address_of(language))


def _shipped(name: str) -> str:
    return name if settings.DEBUG else f"bundles/{name}"


@cache
def _script(name: str) -> str:
    """Names every import up front; a browser would otherwise spend a round trip on each level."""
    urls = ((static(path),) for path in sorted(_imports(name)))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', urls)
    return format_html('{}<script type="module" src="{}"></script>', preloads, static(name))


@cache
def _imports(name: str) -> frozenset[str]:
    source = Path(str(finders.find(name))).read_text(encoding="utf-8")
    folder = posixpath.dirname(name)
    direct = frozenset(posixpath.normpath(f"{folder}/{path}") for path in _IMPORT.findall(source))
    return direct.union(*map(_imports, direct))

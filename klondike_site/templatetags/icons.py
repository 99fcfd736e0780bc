"""`{% icon "undo" %}` draws one of the site's icons: pen strokes on a square of 24."""

from django import template
from django.utils.html import format_html

register = template.Library()

_SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z"
_CARD = "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2z"
_RING = "M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18z"
_STROKES = {
    "back": "M7 6v12M18 6l-7 6 7 6z",
    "bell": "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
    "book": (
        "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13"
    ),
    "calendar": "M4 6h16v14H4zM4 10.5h16M8 3.5v4M16 3.5v4M12 15.2v.1",
    "cards": (
        "M11 4h8a1 1 0 0 1 1 1v13a1 1 0 0 1-1 1h-8a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1z"
        "M6.5 6 3 7l3.5 13.5 3-.8M15 9l1.7 2.5L15 14l-1.7-2.5z"
    ),
    "close": "M6 6l12 12M18 6 6 18",
    "column": "M7 7V3h10v4M7 11V7h10v4M7 11h10v10H7z",
    "flag": "M6 21V4h12l-3 4 3 4H6",
    "forward": "M17 6v12M6 6l7 6-7 6z",
    "foundation": f"{_CARD}M9 16l3-8 3 8M10 13.5h4",
    "help": f"{_RING}M9.5 9.5a2.5 2.5 0 1 1 3.8 2.1c-.8.5-1.3 1-1.3 1.9M12 16.8v.1",
    "hint": "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
    "house": "M3 11.5 12 4l9 7.5M5.5 10v10h13V10M10 20v-5h4v5",
    "ladder": "M7 3v18M17 3v18M7 7h10M7 12h10M7 17h10",
    "language": f"{_RING}M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
    "menu": "M4 6.5h16M4 12h16M4 17.5h16",
    "more": "M5 11a1 1 0 1 0 .01 0zM12 11a1 1 0 1 0 .01 0zM19 11a1 1 0 1 0 .01 0z",
    "new": f"{_CARD}M12 9v6M9 12h6",
    "pause": "M8 5v14M16 5v14",
    "people": (
        "M9 5a3 3 0 0 0 0 6 3 3 0 0 0 0-6zM3 20a6 6 0 0 1 12 0M15.5 5a3 3 0 0 1 0 6"
        "M17.5 14.5A6 6 0 0 1 21 20"
    ),
    "person": "M12 3.5a4 4 0 0 0 0 8 4 4 0 0 0 0-8zM4.5 20.5a7.5 6 0 0 1 15 0",
    "play": "M7 4l13 8-13 8z",
    "podium": "M9 20V5h6v15M9 10H3v10h18v-7h-6",
    "pointer": "M6 4v14l4-3.5 2.5 5.5 2.5-1-2.5-5.5H18z",
    "puzzle": (
        "M4 8h4.3a2.6 2.6 0 1 1 3.4 0H16v4.3a2.6 2.6 0 1 1 0 3.4V20H4v-4.3a2.4 2.4 0 1 0 0-3.4z"
    ),
    "redo": "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
    "rising": "M3 18l6-6.5 4 4L21 7M15.5 7H21v5.5",
    "settings": "M4 7h16M4 12h16M4 17h16M15 5v4M8 10v4M13 15v4",
    "share": "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
    "sheet": "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
    "sound-off": f"{_SPEAKER}M16 9.5l5 5M21 9.5l-5 5",
    "sound-on": f"{_SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12",
    "stock": f"{_CARD}M12 8l3 4-3 4-3-4z",
    "tick": "M5 12.5l5 5L19 7",
    "undo": "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
}


@register.simple_tag
def icon(name: str, extra_class: str = "") -> str:
    return format_html(
        '<svg class="icon {}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        extra_class,
        _STROKES[name],
    )

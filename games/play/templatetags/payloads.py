from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.common.encoding import to_json

register = template.Library()


@register.filter
def struct_script(value: object, element_id: str) -> SafeString:
    """As `json_script`, for msgspec's structs. It is many times faster on a long replay."""
    text = to_json(value).decode()
    for unsafe in "<>&":
        text = text.replace(unsafe, f"\\u{ord(unsafe):04X}")
    script = '<script id="{}" type="application/json">{}</script>'
    return format_html(script, element_id, mark_safe(text))

"""`{% capture as name %}...{% endcapture %}` renders its content into a variable.

`blocktranslate` allows no tags inside it, so this is how markup becomes one of its placeholders.
"""

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    return content

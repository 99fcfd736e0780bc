"""Dates and times in the reader's zone. static/js/lib/dates.js corrects them on a first visit,
when the server has not yet been told the zone."""

from datetime import datetime

from django import template
from django.utils import dateformat
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy

register = template.Library()

_FORMATS = {
    # Translators: A date format, as "10 Jun 2026". The letters are those of Django's date filter.
    "date": gettext_lazy("j M Y"),
    # Translators: A time format, as "14:05". The letters are those of Django's date filter.
    "time": gettext_lazy("H:i"),
    # Translators: A format, as "Wed 10 Jun, 14:05 UTC", in the letters of Django's date filter.
    "moment": gettext_lazy("D j M, H:i T"),
}


@register.filter(expects_localtime=True)
def local(moment: datetime, form: str) -> SafeString:
    text = dateformat.format(moment, str(_FORMATS[form]))
    return format_html('<time data-as="{}" datetime="{}">{}</time>', form, moment.isoformat(), text)

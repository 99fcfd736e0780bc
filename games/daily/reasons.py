from enum import StrEnum

from django.utils.translation import gettext_noop


class DailyReason(StrEnum):
    BAD_DAY = gettext_noop("A day is “today”, or a date such as 2026-01-31.")
    NO_DAILY = gettext_noop("Dailies run from {first} to today, {today} (UTC).")

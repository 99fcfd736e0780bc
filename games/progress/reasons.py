from enum import StrEnum

from django.utils.translation import gettext_noop


class ProgressReason(StrEnum):
    NO_NEWS_YET = gettext_noop("This game is not over yet.")

from enum import StrEnum

from django.utils.translation import gettext_noop


class OverviewReason(StrEnum):
    LOG_IN_TO_FOLLOW = gettext_noop("Log in to see the people that you follow.")
    NO_SUCH_EMBED = gettext_noop(
        "Only the whole site's boards can be shown here: daily, ladder, ratings, scores or streaks."
    )
    BAD_EMBED = gettext_noop("The rows must be 1 to 50, and the theme light, dark or auto.")

from enum import StrEnum

from django.utils.translation import gettext_noop


class LadderReason(StrEnum):
    NO_HELP_ON_THE_LADDER = gettext_noop("A ladder game has no hints or advice.")
    NO_PEEK = gettext_noop("On the ladder, a move that showed a new card cannot be undone.")
    NO_LADDER_DEAL = gettext_noop("No ladder deal is ready yet. Try again in a moment.")

from enum import StrEnum

from django.utils.translation import gettext_noop


class CoachReason(StrEnum):
    NO_HINT_AFTER_END = gettext_noop("This game is over. Its review shows how it could have gone.")
    NO_SUCH_MISTAKE = gettext_noop("No game of yours has a mistake at that move.")
    NO_REVIEW_YET = gettext_noop(
        "There is no review until the game is over and its cards are public."
    )
    NO_REVIEW_OF_A_TABLE = gettext_noop(
        "A game at a shared table has no review, since it depended on the others' cards."
    )
    ANALYSIS_FAILED = gettext_noop("The coach could not analyse this game. Try again tomorrow.")

from enum import StrEnum

from django.utils.translation import gettext_noop


class PuzzleReason(StrEnum):
    NO_SUCH_PUZZLE = gettext_noop("There is no puzzle at this address.")
    NO_SUCH_THEME = gettext_noop("There is no such theme of puzzle.")
    NO_SUCH_LESSON = gettext_noop("There is no lesson at this address.")
    NONE_TO_DEAL = gettext_noop("This site has no such puzzles at the moment.")
    NONE_DUE = gettext_noop("No puzzle is due again. One that you miss comes back a day later.")
    BAD_MOVES = gettext_noop("An attempt is a list of at most {most} moves.")
    ANOTHERS_ATTEMPT = gettext_noop("Another player made this attempt.")
    MANY_PUZZLES = gettext_noop("You have played a great many puzzles.")

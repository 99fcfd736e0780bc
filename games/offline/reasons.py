from enum import StrEnum

from django.utils.translation import gettext_noop


class OfflineReason(StrEnum):
    # Translators: {cause} is a whole sentence, such as "There are no recycles left."
    ILLEGAL_ENTRY = gettext_noop("Entry {seq} of the log breaks the rules. {cause}")
    LOG_NOT_OVER = gettext_noop("The log must go on to the end of the game.")
    CLOCK_RUNS_BACK = gettext_noop("The times in a log cannot go backwards.")
    LONG_OFFLINE_LOG = gettext_noop("An offline game holds {most:,} moves at most.")
    OFFLINE_ID_TAKEN = gettext_noop("A different game has been stored with that id.")
    ANOTHERS_OFFLINE_GAME = gettext_noop("That game was played under another account.")
    MANY_OFFLINE_GAMES = gettext_noop("You have sent a great many offline games.")

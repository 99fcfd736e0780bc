from enum import StrEnum

from django.utils.translation import gettext_noop


class SoloReason(StrEnum):
    DEAL_IN_PLAY = gettext_noop(
        "Others are still playing that deal. Practise it from its own page."
    )
    GAME_NOT_OVER = gettext_noop("Finish or resign that game before you play its deal again.")
    SEQ_AFTER_END = gettext_noop("The from_seq must be that of a position before the game ended.")
    SEQ_AT_A_TABLE = gettext_noop(
        "A deal from a shared table can be played alone only from its start."
    )
    OPTIONS_WITH_SEQ = gettext_noop("With from_seq, a game keeps the options that it had.")
    BAD_DEAL = gettext_noop("The deal must be random or winnable.")
    BAD_AGAIN = gettext_noop("The again must be a game's id.")
    BAD_REPLACES = gettext_noop("The replaces must be a game's id.")
    BAD_PERIOD = gettext_noop("The period must be week, month or all.")

from enum import StrEnum

from django.utils.translation import gettext_noop


class GameReason(StrEnum):
    NO_SUCH_GAME = gettext_noop("There is no such game, or it is not yours to see.")
    DAMAGED_GAME = gettext_noop("This game's record is damaged, so it cannot be opened.")
    SERVER_CALLS_TIME = gettext_noop("Only the server calls time.")
    OUT_OF_SYNC = gettext_noop("The game is not where you left it. Its next move is {seq}.")
    OUT_OF_TIME = gettext_noop("This game has run out of time.")
    NO_PAUSE = gettext_noop("A game with a time limit cannot be paused.")
    LOG_FULL = gettext_noop("A game holds {most:,} moves at most. You can still resign.")
    MANY_CONVERSIONS = gettext_noop("That is a lot of deals to convert.")
    MANY_MOVES = gettext_noop("You have sent a great many moves.")
    LARGE_MESSAGE = gettext_noop("A message may hold 4 KB at most.")
    MOVE_NOT_SAVED = gettext_noop("The server could not save that move. Try again.")
    NO_DEAL_IN_TIME = gettext_noop(
        "No such deal turned up in time. Try again, or allow more recycles."
    )
    BAD_TYPE = gettext_noop('The type must be "move", "moves", "pause", "resume" or "ping".')
    NUMBERING_ALONE = gettext_noop("The numbering goes with a number.")
    LONG_DECK = gettext_noop("That is too long to be one deal.")
    BAD_DEAL_LINK = gettext_noop("This link names no deal. Some of it may have been cut off.")
    BAD_KIND = gettext_noop("The kind must be one of {kinds}.")

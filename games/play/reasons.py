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
    BAD_SEQ = gettext_noop("The seq must be the game's seq plus one.")
    BAD_MOVE = gettext_noop("The move must be text, such as D or 7H>3.")
    BAD_DRAW = gettext_noop("The draw must be 1 or 3.")
    BAD_SCORING = gettext_noop("The scoring must be standard or vegas.")
    BAD_MAX_RECYCLES = gettext_noop(
        "The max_recycles must be a number from 0 to {most}, or null for no limit."
    )
    BAD_DIFFICULTY = gettext_noop("The difficulty must be easy, medium or hard.")
    BAD_NUMBER = gettext_noop("The number must be a whole number from 1, or its digits as text.")
    BAD_NUMBERING = gettext_noop("The numbering must be klondike, pysol or greenfelt.")
    BAD_DECK = gettext_noop("The deck must be text, such as 52 cards with spaces between them.")
    BAD_STATUS = gettext_noop("The status must be playing, won or lost.")
    BAD_LIMIT = gettext_noop("The limit must be a whole number from 1.")
    MANY_GUESTS = gettext_noop("Many guests have come from your address.")

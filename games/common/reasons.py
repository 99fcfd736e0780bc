"""Refusals that belong to no feature. Each feature, and the engine, has its own as well."""

from enum import StrEnum

from django.utils.translation import gettext_noop


class Reason(StrEnum):
    """A member's value is its English sentence, which is also its message id for translation."""

    NO_SUCH_PLAYER = gettext_noop("There is no player of that name.")
    NOT_LOGGED_IN = gettext_noop("Send a token, or play from the site's own pages.")
    BAD_NICKNAME = gettext_noop("A name is plain text of {most} characters at most.")
    RESERVED_NICKNAME = gettext_noop("That name is reserved.")
    BAD_NAME = gettext_noop("A name is one line of 1 to {most} characters.")
    BAD_DESCRIPTION = gettext_noop("A description is plain text of {most:,} characters at most.")
    BAD_TIME_ZONE = gettext_noop("The time zone must be a name such as Europe/Paris or UTC.")
    BAD_START = gettext_noop("The start must be a date and time, such as 2026-06-12T16:00:00Z.")
    BAD_FORMAT = gettext_noop("The format must be tournament or league.")
    BAD_ROUNDS = gettext_noop("An event has 1 to {most} rounds.")
    BAD_BEST_OF = gettext_noop("The rounds that count must be from 1 to the number of rounds.")
    BAD_BREAK = gettext_noop("A break is 0 to {most} seconds.")
    BAD_DAYS = gettext_noop("A league's round is 1 to {most} days.")
    BAD_FOLLOWING = gettext_noop("The following must be true or false.")
    # Translators: {cause} is a whole sentence, such as "You have sent many reports."
    RATE_LIMITED = gettext_noop("{cause} Try again in {seconds} s.")
    MANY_GUESTS = gettext_noop("Many guests have come from your address.")
    MANY_DOWNLOADS = gettext_noop("That is a lot of downloads.")
    MANY_GAMES = gettext_noop("You have started a great many games.")
    MANY_SEARCHES = gettext_noop("You have asked a lot of the solver.")
    MANY_MESSAGES = gettext_noop("Send {most} messages a second at most.")
    MANY_SOCKETS = gettext_noop("You have {most} connections open. Close some tabs.")
    LARGE_REQUEST = gettext_noop("A request may hold 1 MB at most.")
    BUSY = gettext_noop("The site is very busy. Try again in a moment.")
    NO_DATABASE = gettext_noop("The server cannot reach its database just now. Try again.")
    SOLVER_BUSY = gettext_noop("The solver is busy. Try again in a moment.")
    SOLVER_WARMING_UP = gettext_noop("The solver is still warming up. Try again in a moment.")
    SOLVER_STOPPED = gettext_noop("The solver stopped. Try again.")
    NOT_JSON = gettext_noop("Send a JSON object.")
    BAD_SEQ = gettext_noop("The seq must be the game's seq plus one.")
    BAD_MOVE = gettext_noop("The move must be text, such as D or 7H>3.")
    BAD_DRAW = gettext_noop("The draw must be 1 or 3.")
    BAD_SCORING = gettext_noop("The scoring must be standard or vegas.")
    BAD_MAX_RECYCLES = gettext_noop(
        "The max_recycles must be a number from 0 to {most}, or null for no limit."
    )
    BAD_DEAL = gettext_noop("The deal must be random or winnable.")
    BAD_DIFFICULTY = gettext_noop("The difficulty must be easy, medium or hard.")
    BAD_NUMBER = gettext_noop("The number must be a whole number from 1, or its digits as text.")
    BAD_NUMBERING = gettext_noop("The numbering must be klondike, pysol or greenfelt.")
    BAD_DECK = gettext_noop("The deck must be text, such as 52 cards with spaces between them.")
    BAD_STATUS = gettext_noop("The status must be playing, won or lost.")
    BAD_LIMIT = gettext_noop("The limit must be a whole number from 1.")
    BAD_AGAIN = gettext_noop("The again must be a game's id.")
    BAD_REPLACES = gettext_noop("The replaces must be a game's id.")
    BAD_NOTE = gettext_noop("The note must be text of 1 to 500 characters.")
    BAD_PAGE = gettext_noop("The page must be a whole number from 1.")
    BAD_PERIOD = gettext_noop("The period must be week, month or all.")
    BAD_SECONDS = gettext_noop("The seconds must be a whole number from 1 to {most}.")
    BAD_AGAINST = gettext_noop("The against must be bot or recording.")
    BAD_LEVEL = gettext_noop("The level must be easy, medium or hard.")
    BAD_REACTION = gettext_noop("The reaction must be hello, nice, wow, oops or gg.")
    BAD_VIA_API = gettext_noop("The via_api must be true or false.")
    BAD_PROVISIONAL = gettext_noop("The provisional must be true or false.")
    BAD_IDLE = gettext_noop("The idle must be true or false.")
    INVALID = "{detail}."

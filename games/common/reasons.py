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
    # Translators: {cause} is a whole sentence, such as "You have sent many reports."
    RATE_LIMITED = gettext_noop("{cause} Try again in {seconds} s.")
    MANY_DOWNLOADS = gettext_noop("That is a lot of downloads.")
    MANY_GAMES = gettext_noop("You have started a great many games.")
    OVERSPENT = gettext_noop("Your account or your network has asked a lot of the server.")
    MANY_SEARCHES = gettext_noop("You have asked a lot of the solver.")
    MANY_MESSAGES = gettext_noop("Send {most} messages a second at most.")
    MANY_SOCKETS = gettext_noop("You have {most} connections open. Close some tabs.")
    LARGE_REQUEST = gettext_noop("A request may hold 1 MB at most.")
    BUSY = gettext_noop("The site is very busy. Try again in a moment.")
    WORKER_FAILED = gettext_noop("Something went wrong on the server. Try again in a moment.")
    NO_DATABASE = gettext_noop("The server cannot reach its database just now. Try again.")
    SOLVER_BUSY = gettext_noop("The solver is busy. Try again in a moment.")
    SOLVER_WARMING_UP = gettext_noop("The solver is still warming up. Try again in a moment.")
    SOLVER_STOPPED = gettext_noop("The solver stopped. Try again.")
    NOT_JSON = gettext_noop("Send a JSON object.")
    BAD_PAGE = gettext_noop("The page must be a whole number from 1.")
    INVALID = "{detail}."

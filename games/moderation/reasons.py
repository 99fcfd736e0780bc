from enum import StrEnum

from django.utils.translation import gettext_noop


class ModerationReason(StrEnum):
    GUEST_REPORT = gettext_noop("You need an account to report a game.")
    GUEST_NAME_REPORT = gettext_noop("You need an account to report a name.")
    NAME_NOT_REPORTABLE = gettext_noop("That name cannot be reported.")
    UNRANKED_REPORT = gettext_noop("Only a ranked result can be reported.")
    CANNOT_RENAME = gettext_noop("You cannot take the name {player} away.")
    CANNOT_BAN = gettext_noop("Only another superuser can ban {player}.")
    MANY_REPORTS = gettext_noop("You have sent many reports.")
    BAD_NOTE = gettext_noop("The note must be text of 1 to 500 characters.")

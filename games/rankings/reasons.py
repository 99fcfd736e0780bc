from enum import StrEnum

from django.utils.translation import gettext_noop


class RankingReason(StrEnum):
    BAD_FOLLOWING = gettext_noop("The following must be true or false.")
    BAD_VIA_API = gettext_noop("The via_api must be true or false.")
    BAD_PROVISIONAL = gettext_noop("The provisional must be true or false.")
    BAD_IDLE = gettext_noop("The idle must be true or false.")

from enum import StrEnum

from django.utils.translation import gettext_noop


class SocialReason(StrEnum):
    GUEST_FRIENDS = gettext_noop("You need an account to follow, block or invite people.")
    NOT_YOURSELF = gettext_noop("That is your own name.")
    TOO_MANY_RELATIONS = gettext_noop("That list is full: it holds {most:,} people.")
    CANNOT_FOLLOW = gettext_noop("You cannot follow that player.")
    MANY_INVITATIONS = gettext_noop("You have sent many invitations.")

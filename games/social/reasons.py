from enum import StrEnum

from django.utils.translation import gettext_noop


class SocialReason(StrEnum):
    GUEST_FRIENDS = gettext_noop("You need an account to follow, block or invite people.")
    NOT_YOURSELF = gettext_noop("That is your own name.")
    TOO_MANY_RELATIONS = gettext_noop("That list is full: it holds {most:,} people.")
    CANNOT_FOLLOW = gettext_noop("You cannot follow that player.")
    CANNOT_INVITE = gettext_noop("You cannot invite that player.")
    UNBLOCK_FIRST = gettext_noop("You have blocked {name}. Unblock them first, under Friends.")
    INVITED_A_BOT = gettext_noop("{name} is a bot, and takes no invitations.")
    MANY_INVITATIONS = gettext_noop("You have sent many invitations.")

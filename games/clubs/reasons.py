from enum import StrEnum

from django.utils.translation import gettext_noop


class ClubReason(StrEnum):
    NO_SUCH_CLUB = gettext_noop(
        "There is no such club, or you are not yet a member. Joining takes its invite link."
    )
    BAD_INVITE = gettext_noop("That invite link no longer works. Ask the club for a new one.")
    GUEST_CLUB = gettext_noop("Clubs are for accounts.")
    ORGANISERS_ONLY = gettext_noop("Only an organiser can do that.")
    OWNER_ONLY = gettext_noop("Only the club's owner can do that.")
    OWNER_STAYS = gettext_noop("A club needs an owner. Hand it on to another member first.")
    NO_SUCH_MEMBER = gettext_noop("Nobody of that name is in the club.")
    CLUB_FULL = gettext_noop("This club is full: it has {most:,} members.")
    TOO_MANY_CLUBS = gettext_noop("You can be in {most} clubs at most. Leave one first.")
    CLUB_IS_BUSY = gettext_noop("One of the club's events is running. Wait until it ends.")
    BAD_DESCRIPTION = gettext_noop("A description is plain text of {most:,} characters at most.")
    BAD_TIME_ZONE = gettext_noop("The time zone must be a name such as Europe/Paris or UTC.")
    NO_WEBHOOKS = gettext_noop("This site's operator has not allowed webhooks.")
    BAD_WEBHOOK = gettext_noop("On this site, a webhook's address must start with: {origins}")
    MANY_CLUBS = gettext_noop("You have made or joined a great many clubs.")

from enum import StrEnum

from django.utils.translation import gettext_noop


class EventReason(StrEnum):
    NO_SUCH_EVENT = gettext_noop(
        "There is no such event, or it is a club's. To join a club, ask for its invite link."
    )
    NO_SUCH_WALL = gettext_noop("That link is no longer shared. Ask the organiser for a new one.")
    NO_SUCH_ROUND = gettext_noop("This event has no such round.")
    NO_SUCH_ENTRANT = gettext_noop("There is no such entrant in this event.")
    NO_SUCH_RESULT = gettext_noop("That entrant has no result in this round.")
    NOT_AN_ENTRANT = gettext_noop("Join the event first.")
    REMOVED_FROM_EVENT = gettext_noop("An organiser has removed you from this event.")
    NO_PROGRAMS = gettext_noop("This event is for people, so it cannot be played by token.")
    NO_GUESTS = gettext_noop("This event is for accounts.")
    EVENT_FULL = gettext_noop("This event is full: it has {most:,} entrants. You can watch.")
    EVENT_STARTED = gettext_noop("This event has started, so it can no longer be changed.")
    EVENT_NOT_RUNNING = gettext_noop("This event is not running.")
    EVENT_ENDED = gettext_noop("This event has ended.")
    EVENT_CANCELLED = gettext_noop("This event was cancelled.")
    ROUND_NOT_OPEN = gettext_noop("That round has not opened yet.")
    ROUND_CLOSED = gettext_noop("That round has closed.")
    NOT_A_TOURNAMENT = gettext_noop("A league's game starts only when you ask for it.")
    TOO_MANY_ENTERED = gettext_noop("You can be in {most} events at once. Withdraw from one first.")
    TOO_MANY_ORGANISED = gettext_noop("You can organise {most} events at once.")
    ENTRANT_NAME_TAKEN = gettext_noop("Someone in this event is already called {name}.")
    CLUB_IS_FIXED = gettext_noop("An event cannot move to another club.")
    START_HAS_PASSED = gettext_noop("That start has passed. Choose a later one.")
    START_TOO_FAR = gettext_noop("An event can start a year from now at the latest.")
    BAD_VOID_REASON = gettext_noop("Give a reason, in one line of {most} characters at most.")
    MANY_EVENTS = gettext_noop("You have made or changed a great many events.")
    MANY_ENTRIES = gettext_noop("You have joined or left a great many events.")
    BAD_START = gettext_noop("The start must be a date and time, such as 2026-06-12T16:00:00Z.")
    BAD_FORMAT = gettext_noop("The format must be tournament or league.")
    BAD_ROUNDS = gettext_noop("An event has 1 to {most} rounds.")
    BAD_BEST_OF = gettext_noop("The rounds that count must be from 1 to the number of rounds.")
    BAD_BREAK = gettext_noop("A break is 0 to {most} seconds.")
    BAD_DAYS = gettext_noop("A league's round is 1 to {most} days.")

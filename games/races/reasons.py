from enum import StrEnum

from django.utils.translation import gettext_noop


class RaceReason(StrEnum):
    NO_SUCH_ROOM = gettext_noop("There is no room with that code. It may have been cleared away.")
    PEOPLE_ONLY = gettext_noop("This rated race is between people, so it takes no move by token.")
    REMOVED = gettext_noop("The host has removed you from this room.")
    ROOM_FULL = gettext_noop("This room is full: it has {most} players. You can watch.")
    RACE_STARTING = gettext_noop("The race is starting. You can resign once it has.")
    RACE_STARTED = gettext_noop("This race has started. You can watch it.")
    RACE_ENDED = gettext_noop("This race has ended.")
    RACE_NOT_STARTED = gettext_noop("Race {code} has not started.")
    RACE_NOT_OVER = gettext_noop("A rematch has to wait until the race is over.")
    TOO_MANY_FOR_A_TABLE = gettext_noop("A shared table seats {most} players at most.")
    TABLE_RULES = gettext_noop("A shared table has standard scoring and unlimited recycles.")
    NO_HINTS_AT_A_TABLE = gettext_noop("There are no hints at a shared table.")
    TABLES_CLOSED = gettext_noop("The cards in this race are hidden until it ends.")
    TABLES_AFTER_YOURS = gettext_noop("You can see the other tables once your own game is over.")
    NO_TABLE_REPLAY = gettext_noop("Only a shared table has this replay, once it has ended.")
    PRIVATE_TABLE = gettext_noop(
        "This game was played at a shared table. To watch it, ask a player for the room's link."
    )
    BAD_FORMAT = gettext_noop("The format must be race, double or team.")
    BAD_BEST_OF = gettext_noop("A series is the best of 1, 3 or 5 games.")
    RECORDING_SETS_OPTIONS = gettext_noop("A race against a recording takes no options of a room.")
    NOT_REMOVED = gettext_noop("That player is not among those removed from this room.")
    NO_REACTING = gettext_noop("You cannot react in this room.")
    NO_SEAT_FOR_A_BOT = gettext_noop("There is no seat for a bot: all {most} are taken.")
    NO_SUCH_SEAT = gettext_noop("That seat is not one of the other players'.")
    OPTIONS_CHANGED = gettext_noop("The options have just changed. Start again.")
    NOT_IN_RACE = gettext_noop("You are not in this race.")
    HOST_ONLY = gettext_noop("Only the host can do that.")
    TOO_FEW_PLAYERS = gettext_noop("A race needs two players. Share the link.")
    RIVAL_LEFT = gettext_noop("{name} has left. Wait for them to come back, or remove them.")
    NICKNAME_TAKEN = gettext_noop("Someone in this room is already called {name}.")
    BOT_BANNED = gettext_noop("That bot is not playing on this site.")
    NOT_A_RECORDING = gettext_noop("Only a finished game whose cards are public can be raced.")
    TABLE_NOT_A_RECORDING = gettext_noop(
        "A game from a shared table cannot be raced, since it depended on the others' cards."
    )
    INVITEE_SEATED = gettext_noop("{name} is in this room already.")
    INVITEE_REMOVED = gettext_noop("The host has removed {name} from this room.")
    NO_SEAT_TO_OFFER = gettext_noop("This room has no free seat: all {most} are taken.")
    RECORDING_GONE = gettext_noop("That recording was deleted with its player's account.")
    NO_RECORDING = gettext_noop("There is no recording that is new to you yet. Try a bot.")
    NOT_WELCOME = gettext_noop("You cannot join this one.")
    MANY_ROOMS = gettext_noop("You have opened a great many rooms.")
    MANY_REACTIONS = gettext_noop("That is a lot of reactions.")
    BAD_SECONDS = gettext_noop("The seconds must be a whole number from 1 to {most}.")
    BAD_AGAINST = gettext_noop("The against must be bot or recording.")
    BAD_LEVEL = gettext_noop("The level must be easy, medium or hard.")
    BAD_REACTION = gettext_noop("The reaction must be hello, nice, wow, oops or gg.")

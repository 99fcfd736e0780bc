from django.dispatch import Signal

# These three are sent under the club's row lock.
# A member has left or been removed. Arguments: club, player.
member_left = Signal()
# The members, their roles or the invite have changed. Argument: club.
access_changed = Signal()
# Argument: club.
time_zone_changed = Signal()

# A club is about to be deleted. Argument: club.
club_deleting = Signal()

# A chat message is about to be sent. A receiver returns lines to append. Argument: message.
message_sending = Signal()

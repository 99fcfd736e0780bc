from django.dispatch import Signal

# A guest has signed up, and is now an account. Argument: player.
guest_signed_up = Signal()
# An account has a new name. Argument: player.
player_renamed = Signal()

# An operator has banned a player, or lifted the ban. Argument: player.
ban_changed = Signal()

# These two are sent outside any transaction, so that long work can be done in batches.
# A guest is about to log in to an account. Arguments: guest, account.
guest_logging_in = Signal()
# A player is about to be deleted. Argument: player.
player_leaving = Signal()

# A guest has logged in to an account, and is about to be deleted. Arguments: guest, account.
guest_logged_in = Signal()

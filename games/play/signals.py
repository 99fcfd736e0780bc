from django.dispatch import Signal

# Games have ended. Sent inside the transaction that ends them. Argument: games, in order of id.
games_ended = Signal()

# The timekeeper has ended the games that are out of time. Receivers do the same for their own
# deadlines, on its thread, and return the next of them or None.
deadlines_checked = Signal()

# A guest's last games have passed to the account that they logged in to. Sent inside the
# transaction that deletes the guest. Arguments: guest, account.
guest_merged = Signal()

# Idle guests are about to be deleted. A receiver returns a condition on Player, for those to keep.
finding_guests_to_keep = Signal()

from django.dispatch import Signal

# Games have ended. Sent inside the transaction that ends them. Argument: games, in order of id.
games_ended = Signal()

"""What the server counts for Prometheus. No label names a player or a game."""

from prometheus_client import Counter, Gauge, Histogram

moves = Counter("klondike_moves", "Moves sent to the writer", ["outcome"])
commit_seconds = Histogram("klondike_commit_seconds", "Time to play and commit a batch of moves")
queue_seconds = Histogram("klondike_queue_seconds", "Time that a request waited for its turn")
refusals = Counter("klondike_refusals", "Requests and messages refused", ["code"])
games = Counter("klondike_games", "Games started", ["kind"])
sockets = Gauge("klondike_sockets", "Open WebSockets", multiprocess_mode="livesum")
solver_seconds = Histogram(
    "klondike_solver_seconds", "Time that a caller waited for the solver", ["job"]
)

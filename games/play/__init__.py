"""What every kind of game shares: deals, moves, logs, time-outs, replays and the game's socket.

A game is a deck, its rules and a log of moves. Its row keeps a copy of the result, for queries.
What differs between kinds is asked of `game.mode` (games/models/mode.py).

A move goes from sockets.py or api.py through three services: writer.py batches it, moves.py
checks it, and ledger.py plays and saves it. Game rows are locked in order of id, and before their
player's row.

A log may have 20,000 entries. Work on a long one runs in the general worker, as
queries/long_logs.py decides, and never in a transaction or on the writer's thread. A transaction
takes its games from the cache (queries/states.py), and handles only a log's latest rows.

A game whose log does not replay is *damaged*. It answers 410 and is left out of the API's lists.
When it is replaced or runs out of time, it is marked lost with the score that its row holds.

Models, in games/models/: game.py, entry.py (logs), former_guest.py, `SpareDeal` and `WinningLine`
in solved.py, and `Inspection` in moderation.py.
"""

"""Admission control: the order in which requests are served, and when they are refused.

Every request, and every query of a socket, is a job that waits for a slot at the gate (gate.py).
Moves on a socket bypass it. klondike_site/serving/priorities.py gives each route its priority, and
a caller who has overspent its budget of CPU time (budgets.py) loses that.

A job must not hold its slot for long. Features keep to that through helpers in games/common/:

    code that                   uses
    waits for another thread    waiting.py
    loops for long              `paced(items)` in paging.py, which yields the slot every 3 ms
    reads many rows             `in_pages(rows, size)` in paging.py. On PostgreSQL `iterator()`
                                loads them all, since server-side cursors are off for poolers
    writes many rows            `in_batches(items)` in batches.py, with a transaction for each batch
    serves many one answer      `SharedAnswers` in sharing.py, which computes it once
    sends a long download       `download_of(parts)` in streaming.py, which makes one part a slot

Other code that waits, as for mail or a password's hash, does so in `with aside():`, or in a
`WaitingRoom` to limit how many wait. Inside a transaction, a job never gives up its slot.
"""

MOVE_WRITER = "move writer"  # the name of the thread that goes first for SQLite's write lock

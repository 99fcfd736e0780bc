"""The tools that features share. It has no routes and no models of its own.

Refusals: errors.py, reasons.py, rates.py, and reading.py for a request's fields.
Edges: api/, pages.py, admin/, socket.py, and feed.py for sockets that share a query.
Change notices: broadcast.py within a process, and bridge.py between processes.
Background work: runtime.py, background.py for chores, leases.py for queues, solver_pool.py, and
stock.py for how many deals to keep ready.
Long work: batches.py for writes, paging.py for reads and loops, streaming.py for downloads, and
sharing.py for an answer that many ask for.
Wiring: features.py finds what each feature declares, and export.py is for an account's download.
"""

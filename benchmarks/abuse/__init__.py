"""Whether one caller can stall the rest, on a server with the default rate limits.

`floods.py` has the worst that one caller can repeat, and `sweep/` takes every route. Meanwhile
`bystanders.py` plays and browses from another process, and `watching.py` measures what they wait,
and the server's memory.
"""

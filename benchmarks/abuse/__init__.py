"""Whether one caller can stall the rest, on a server with the default rate limits.

`floods.py` has the worst that one caller can repeat. Meanwhile `bystanders.py` plays and browses
from another process, and `watching.py` measures what they and the server's memory go through.
"""

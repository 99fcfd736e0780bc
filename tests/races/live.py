"""Races on a real server."""

import json
import re


def until(socket, condition):
    """The first race that meets the condition. No frame on the way may hold a card."""
    while True:
        frame = socket.receive()
        assert not re.search(r'"[A2-9TJQK][CDHS][" >]', json.dumps(frame))
        if condition(frame["race"]):
            return frame["race"]


def start(server, **options):
    host, rival = server.guest(), server.guest()
    code = host.post("races/", json=options).json()["code"]
    rival.post(f"races/{code}/join/").raise_for_status()
    host.post(f"races/{code}/start/").raise_for_status()
    return f"/ws/races/{code.lower()}/", host, rival

"""Races on the EASY deal, in stopped time."""

import threading
from datetime import timedelta
from unittest.mock import patch

from games.races.services.clock import end_due_races, start_due_races
from games.races.services.matchmaker import matchmakers, run_round
from tests.client import Api, together


class _Matchmaker:
    def __init__(self, draw):
        self.draw, self.one_round = draw, threading.Lock()

    def wake(self, at=None):
        if at:
            return None
        with self.one_round:  # as on one thread: two at once may spoil each other's pairs
            together(lambda: run_round(self.draw))
        done = threading.Event()
        done.set()
        return done


def matchmakers_on_demand():
    """Stands in for the server's threads. A round runs on another connection, as theirs do, but
    only when woken for now, and ends before `wake` returns. For a timed one, call `run_round`."""
    return patch.dict(matchmakers, {draw: _Matchmaker(draw) for draw in matchmakers})


def room(host, *others, **options):
    code = host.post("races/", options).json()["code"]
    for player in others:
        assert player.post(f"races/{code}/join/").status_code == 200
    return code


def look(code, viewer=None):
    return (viewer or Api()).get(f"races/{code}/").json()


def game_in(code, player):
    return player.game({"id": look(code, player)["game"]})


def running(clock, host, *others, **options):
    """The code, and each player's game."""
    code = room(host, *others, **options)
    assert host.post(f"races/{code}/start/").status_code == 200
    clock.shift(timedelta(seconds=3))
    return code, *(game_in(code, player) for player in (host, *others))


def matched(clock, first, second):
    first.post("quick-match/")
    clock.shift(timedelta(seconds=9))
    code = second.post("quick-match/").json()["race"]
    clock.shift(timedelta(seconds=3))
    return code, game_in(code, first), game_in(code, second)


def beat(clock, winner, loser):
    """The code of a quick match that the loser resigns at once."""
    code, won, lost = matched(clock, winner, loser)
    winner.play(won, "AC>F", "R")
    loser.play(lost, "R")
    return code


def challenge_taken(clock, taker, game, *moves):
    """The code of a race against that game, in which the taker plays these moves."""
    code = taker.post("races/", {"against": "recording", "game": game["id"]}).json()["code"]
    clock.shift(timedelta(seconds=3))
    taker.play(game_in(code, taker), *moves)
    return code


def column(race, *fields):
    return [tuple(player[field] for field in fields) for player in race["players"]]


def advance_due_races():
    start_due_races()
    end_due_races()

"""The browser's engine shows what the server's would, at every move of many random games."""

import json
import random
import subprocess

import msgspec
import pytest

from games.engine import Action, Rules, Scoring, State, numbered, parse_move
from games.engine.steps import legal_steps
from games.play.schemas.games import board_view
from tests.backends import need, program
from tests.marks import full, slow
from tests.reference import GAMES, accepted_moves, start_of
from tests.shared import ROOT

REPLAY = """
import { readFileSync } from "node:fs";
import { numbered } from "./static/js/engine/deals.js";
import { play, start, viewOf } from "./static/js/engine/state.js";
for (const { number, deck, rules, moves } of JSON.parse(readFileSync(0))) {
  let state = start(deck?.split(" ") ?? (await numbered(number)), rules);
  console.log(JSON.stringify(moves.map((move) => viewOf((state = play(state, move))))));
}
"""


def view_of(state):
    undo = None if state.is_over else state.undo
    names = ("status", "seq", "score", "moves", "peeks", "can_finish", "stuck")
    return {name: getattr(state, name) for name in names} | {
        "next_undo": undo and ("peek" if undo.is_peek else "free"),
        "next_recycle": state.rules.recycle_points(state.board.recycles),
        "board": json.loads(msgspec.json.encode(board_view(state.board))),
    }


def assert_alike(games):
    """Each is the browser's input, and the state after each of its moves. Returns all the views."""
    need(program("node"), "Install Node.js 20 or later to test the browser's modules.")
    command = [program("node"), "--input-type=module", "--eval", REPLAY]
    sent = json.dumps([game for game, _ in games]).encode()
    lines = subprocess.check_output(command, input=sent, cwd=ROOT).splitlines()
    views = []
    for (game, states), line in zip(games, lines, strict=True):
        for state, theirs in zip(states, json.loads(line), strict=True):
            views.append(ours := view_of(state))
            assert {name: theirs[name] for name in ours} == ours, game
    return views


def random_game(number):
    chance = random.Random(number)
    draw, scoring = chance.choice((1, 3)), chance.choice(list(Scoring))
    rules = {"draw": draw, "scoring": scoring, "max_recycles": chance.choice((None, None, 0, 2))}
    state, moves, states = State.start(numbered(number), Rules(**rules)), [], []
    while len(moves) < 200 and not state.is_over:
        legal = [*legal_steps(state.board, state.rules)]
        is_undo = state.undo and (not legal or chance.random() < 0.05)
        moves.append(Action.UNDO if is_undo else chance.choice(legal))
        states.append(state := state.play(moves[-1]))
    return {"number": number, "rules": rules, "moves": list(map(str, moves))}, states


@pytest.mark.parametrize("count", [20, full(600)])
def test_random_games(count):
    views = assert_alike([random_game(number) for number in range(1, count + 1)])
    assert sum(view["stuck"] for view in views) > 5 * count


@pytest.mark.parametrize("every", [8, slow(1)])
def test_the_reference_games(every):
    games = []
    for game in GAMES[::every]:
        state, moves = start_of(game), accepted_moves(game)
        states = [state := state.play(parse_move(move)) for move in moves]
        games.append(({"deck": game["deck"], "rules": game["rules"], "moves": moves}, states))
    assert any(view["can_finish"] for view in assert_alike(games))

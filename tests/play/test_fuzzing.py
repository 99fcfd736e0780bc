"""Seeded near misses of real input. Each is read or refused, and nothing else."""

import json
import random
from collections import Counter

import pytest

from games.engine import CARDS, MalformedError, parse_deck, parse_move
from tests.decks import EASY, OPENING
from tests.marks import full, slow

pytestmark = pytest.mark.sqlite_is_enough

SCRAPS = [*'{}[]":,>\\ \n\0-.eE019', "♠", "\ufe0f", "\ufeff", "\ud800", "\\ud800", "İ", "ß"]
SCRAPS += ["\uff11", "null", "true", "1e999", "9" * 30, "[" * 3000, "7H", "F"]
VALUES = [None, True, -1, 0, 1, 2, 1.0, 2**63, "", "1", "D", "T", "move", [], {}, "\0", "\ud800"]


def mutated(chance, text):
    for _ in range(chance.randint(0, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(["", *SCRAPS]) + text[at + chance.randint(0, 2) :]
    return text


def outcomes(parse, examples, count=20_000):
    chance, found = random.Random(52), []
    for _ in range(count):
        try:
            found.append(parse(mutated(chance, chance.choice(examples))))
        except MalformedError as error:
            assert 0 < len(str(error).encode()) < 1000  # noqa: PT017
    assert 0 < len(found) < count
    return set(found)


@pytest.mark.parametrize("count", [slow(2000), full(20_000)])
def test_the_deck_parser(count):
    for deck in outcomes(parse_deck, [EASY, OPENING.lower().replace(" ", ",")], count):
        assert sorted(deck) == sorted(CARDS)


def test_the_move_parser():
    for move in outcomes(parse_move, ["D", "u", "7H>3", "10♠ > f"]):
        assert parse_move(str(move)) == move


def message(chance):
    fields = {"type": "move", "seq": chance.randint(1, 3), "move": "D"}
    if chance.random() < 0.5:
        return json.dumps(fields | {chance.choice([*fields, "more"]): chance.choice(VALUES)})
    return mutated(chance, json.dumps(fields)).encode(errors="surrogatepass")


@pytest.mark.parametrize("messages", [100, slow(900)])
def test_the_socket_answers_every_message_and_plays_on(server, messages):
    chance, player, answers = random.Random(52), server.guest(), Counter()
    for _ in range(3):
        with player.socket(player.new_game()) as socket:
            for _ in range(messages):
                socket.connection.send(message(chance))
                while (frame := socket.receive())["type"] == "state":
                    pass
                answers[frame.get("code", "ack")] += 1
    assert {"ack", "malformed", "out_of_sync"} <= set(answers)
    assert set(answers) <= {"ack", "malformed", "out_of_sync", "illegal_move", "too_large"}

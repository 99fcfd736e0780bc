"""What a bot plays at a shared table, and after what pause."""

import random

import pytest

from games.engine import Pile, Rules, Sight, State, Table, parse_deck, parse_move, shuffled
from games.races.rules.bot_moves import choose
from games.races.rules.bot_pace import Bot, plan
from games.solver.verdicts import Difficulty
from tests.decks import EASY, arranged
from tests.marks import full, slow

HEARTS_TO_THE_SIX = Pile(suit=2, seats=(1,) * 6)
STUCK, STOPPED = frozenset({"8H"}), frozenset()


def start(deck, draw=1):
    return State.start(parse_deck(deck), Rules(draw, shared=True))


def choice(state, table, level, seat=0):
    return choose(Sight.of(table.facing(state)), table, seat, level)


@pytest.mark.parametrize("seeds", [range(2), slow(range(2, 60)), full(range(60, 400))])
def test_a_table_of_bots_ends_and_each_waits_only_while_it_is_stuck(seeds):
    for seed in seeds:
        chance = random.Random(seed)
        levels = chance.choices(list(Difficulty), k=chance.randint(2, 4))
        rules = Rules(chance.choice([1, 3]), shared=True)
        states = [State.start(shuffled(f"{seed} {seat}"), rules) for seat in range(len(levels))]
        table = Table.start(len(levels), is_team=seed % 2 == 1)
        while not table.is_over:
            seat = chance.randrange(len(levels))
            move = choice(states[seat], table, levels[seat], seat)
            assert (move is not None) == table.can_move(seat), seed
            if move:
                table, states[seat] = table.play(seat, states[seat], move)
            assert states[seat].seq < 1000, seed


@pytest.mark.parametrize(
    ("level", "is_team", "other", "move"),
    [
        (Difficulty.HARD, False, None, "7H>F"),
        (Difficulty.EASY, False, None, "D"),
        (Difficulty.HARD, True, None, "D"),
        (Difficulty.HARD, True, STUCK, "7H>F"),
    ],
)
def test_a_card_to_build_on_goes_home_to_beat_a_rival_or_free_a_teammate(
    level, is_team, other, move
):
    state = start(arranged("7H", "2C", "2S", "4C", "4S", "TC", "TS"))
    table = Table(is_team, (HEARTS_TO_THE_SIX,), (None, other))
    assert str(choice(state, table, level)) == move


def test_a_bot_hurries_only_when_no_person_can_move():
    bot = Bot(0, Difficulty.HARD, seconds_a_move=1.2, people=[1, 2], seed=7)

    def seconds(*people, left=300):
        planned = plan(bot, start(EASY), Table(False, (), (None, *people)), left)
        assert planned.move == parse_move("AC>F")
        return planned.seconds

    usual = seconds(None, None)
    assert 0.9 < usual < 2.2
    assert seconds(STOPPED, None) == seconds(STUCK, None) == usual
    assert seconds(STOPPED, STOPPED) < seconds(STOPPED, STUCK) < usual / 4
    assert seconds(STOPPED, STUCK, left=30) == usual  # the clock may yet save a stuck leader

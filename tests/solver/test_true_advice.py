"""Over whole games, no plan holds a needless move and no reason is false of the board."""

from collections import Counter
from random import Random

import pytest

from games.engine import Action, Rules, Scoring, Sight, State, numbered, parse_deck
from games.solver.blind import blind_game
from games.solver.coach.advice import advise
from games.solver.judgement import CARELESS
from tests.decks import arranged
from tests.engine.boards import wander
from tests.marks import full, slow
from tests.solver.claims import can_turn_at_once, check_advice

USUAL = [Rules(1), Rules(3), Rules(1, Scoring.VEGAS, 0), Rules(3, Scoring.VEGAS, 2)]
UNUSUAL = [
    Rules(1, max_recycles=2),
    Rules(3, max_recycles=0),
    Rules(3, max_recycles=5),
    Rules(1, Scoring.VEGAS),
    Rules(3, Scoring.VEGAS),
]
OPTIONS = USUAL * 2 + UNUSUAL
MOST_MOVES = 700


def others_positions(number, rules):
    """Where nobody, a careless player, or a random one who also undoes, leads the deal."""
    start, length = State.start(numbered(number), rules), Random(number).randrange(150)
    states = [start]
    if number % 3 == 1:
        for move in blind_game(numbered(number), rules, number, CARELESS)[:length]:
            states.append(states[-1].play(move))
    elif number % 3 == 2:
        states += [after for _, _, after in wander(start, number, length, undos=0.3)]
    return states


def checked(state, said):
    advice = advise(Sight.of(state))
    words = advice.reason.words()
    try:
        sentences = check_advice(state, advice.plan, words)
    except Exception as error:
        error.add_note(f"{words}\n{' '.join(map(str, advice.plan))}\n{state.rules}\n{state.board}")
        raise
    said.update(sentences)
    return advice.plan, any("then move" in each or "Look out" in each for each in sentences)


def check_game(number, said):
    """The coach finishes the game, asked either before every move or after each plan."""
    rules = OPTIONS[number % len(OPTIONS)]
    *earlier, state = others_positions(number, rules)
    for each in earlier[::5]:
        checked(each, said)
    idle_draws = 0
    while not state.is_over:
        plan, says_what_for = checked(state, said)
        if not plan:
            return
        moves = plan[: 1 if number % 2 else None]
        is_idle = plan[0] is Action.DRAW and not says_what_for and can_turn_at_once(state)
        idle_draws = idle_draws + len(moves) if is_idle else 0
        assert rules.draw == 3 or idle_draws < 8, "It draws past a card, and does not say why"
        state = state.play_all(moves)
        assert state.seq < MOST_MOVES, "The advice goes round in a circle"


@pytest.mark.parametrize("rules", USUAL, ids=str)
def test_of_two_black_tens_one_goes_on_the_red_jack(rules):
    state = State.start(parse_deck(arranged("JH", "TS", "TC", "6S", "6C", "4S", "4C")), rules)
    assert str(advise(Sight.of(state)).move) in {"TS>1", "TC>1"}


@pytest.mark.parametrize(
    "numbers", [range(1, 4), slow(range(4, 30)), full(range(1001, 1501))], ids=str
)
def test_every_reason_is_true_and_every_move_is_needed(numbers):
    said = Counter()
    for number in numbers:
        check_game(number, said)
    print(*(f"{count:6} {sentence}" for sentence, count in said.most_common()), sep="\n")
    assert len(said) >= 12

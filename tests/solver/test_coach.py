from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import (
    CARDS,
    UNSEEN,
    Action,
    Rules,
    Scoring,
    Sight,
    State,
    legal_steps,
    numbered,
    parse_deck,
    parse_move,
)
from games.engine.cards import show
from games.solver.blind import blind_game
from games.solver.coach.advice import advise, coach_game, coach_plan
from games.solver.coach.findings import Effort
from games.solver.coach.judging.stretches import shows_a_card
from tests.decks import EASY, EASY_WIN, TRAP
from tests.marks import full

USUAL = [Rules(1), Rules(3), Rules(1, Scoring.VEGAS, 0), Rules(3, Scoring.VEGAS, 2)]
LITTLE = Effort(plans=8, probes=24, nodes=60)

any_rules = st.builds(
    Rules, st.sampled_from([1, 3]), st.sampled_from(Scoring), st.none() | st.integers(0, 3)
)


def wander(start, random, moves):
    """Random moves, some of them undos, so that face-down cards may have been seen."""
    state, log = start, []
    for _ in range(moves):
        choices = [*legal_steps(state.board, state.rules), *[Action.UNDO] * bool(state.undo)]
        log.append(random.choice(choices))
        state = state.play(log[-1])
    return state, log


def after(deck, *moves, rules=USUAL[0]):
    return State.start(parse_deck(deck), rules).play_all(map(parse_move, moves))


@pytest.mark.slow
@settings(max_examples=60)
@given(any_rules, st.integers(1, 10**6), st.integers(0, 120))
def test_two_games_that_have_shown_the_same_cards_get_the_same_advice(rules, number, moves):
    deck, random = numbered(number), Random(number)
    state, log = wander(State.start(deck, rules), random, moves)
    unseen = [card for card in deck if card not in state.seen]
    swaps = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    other = State.start(tuple(swaps.get(card, card) for card in deck), rules).play_all(log)

    advice = advise(Sight.of(state))
    assert advise(Sight.of(other)) == advice
    assert not any(show(card) in advice.reason.words() for card in unseen)
    # The plan is legal whatever the cards are, and no move but its last shows one.
    for game in (state, other):
        assert not shows_a_card(game, game.play_all(advice.plan[:-1]))
        assert game.play_all(advice.plan).seq == moves + len(advice.plan)


def test_a_sight_remembers_seen_cards_and_holds_no_other():
    state = after(EASY, "AC>F", "2C>F", "U", "D", "U")
    sight = Sight.of(state)
    assert sight.board.tableau[1].down == ("3C",)
    assert sight.board.stock == (state.board.stock[0], *[UNSEEN] * 23)
    assert sight.unseen == [card for card in CARDS if card not in state.seen]
    assert not any(card in repr(sight) for card in sight.unseen)


@pytest.mark.parametrize("rules", [*USUAL, Rules(3, max_recycles=1)], ids=str)
@pytest.mark.parametrize("games", [2, full(25)])
def test_asking_again_before_every_move_comes_to_an_end(rules, games):
    for number in range(1, games + 1):
        random = Random(number)
        state, _ = wander(State.start(numbered(number), rules), random, random.randrange(60))
        while not state.is_over and (plan := coach_plan(Sight.of(state), LITTLE)):
            state = state.play(plan[0])
            assert state.seq < 600


@pytest.mark.slow
def test_even_a_small_budget_beats_the_blind_player():
    rules, decks = Rules(draw=3), [numbered(number) for number in range(1, 41)]

    def wins(play):
        return sum(State.start(deck, rules).play_all(play(deck)).board.is_won for deck in decks)

    assert wins(lambda d: coach_game(d, rules, LITTLE)) > 1.5 * wins(
        lambda d: blind_game(d, rules, 0)
    )


def test_after_two_idle_passes_the_coach_aims_at_one_card_however_far_the_stock_is_drawn():
    state = State.start(numbered(20), Rules(1)).play_all([Action.DRAW] * 49)
    assert not Sight.of(state).is_circling
    aims = set()
    for _ in range(25):
        state = state.play(Action.DRAW)
        assert Sight.of(state).is_circling
        aims.add(tuple(move for move in coach_plan(Sight.of(state)) if move is not Action.DRAW))
    [aim] = aims
    assert aim


def test_a_chance_is_certain_only_when_the_cards_seen_decide_the_game():
    one_pass = Rules(max_recycles=0)
    assert 0.5 < advise(Sight.of(after(EASY))).chance < 1  # though this deal is a sure win
    assert advise(Sight.of(after(TRAP, *"D" * 24, rules=one_pass))).chance == 0
    assert advise(Sight.of(after(EASY, *EASY_WIN[:-1]))).chance == 1

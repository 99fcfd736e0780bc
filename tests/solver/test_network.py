from random import Random

import numpy as np
import pytest

from games.engine import SUITS, Rules, Scoring, Sight, State, numbered
from games.solver.blind import win_share
from games.solver.coach.advice import advise, coach_game, quick_wins
from games.solver.coach.findings import APPRENTICE_EFFORT, Effort
from games.solver.coach.search.chance import coefficients, inputs, options_name
from games.solver.coach.search.features import MOST_ACTIVE, ROWS, describe
from games.solver.coach.search.network import HIDDEN, name_for, network_named
from games.solver.coach.search.plans import planner_for
from games.solver.coach.search.quick import value_plans
from games.solver.coach.search.trials import Evidence
from games.solver.masks import mask_of
from games.solver.position import encode
from scripts.train_coach import chance, network
from tests.solver.test_coach import USUAL, wander

OPTIONS = [*USUAL, Rules(1, max_recycles=9), Rules(3, max_recycles=0), Rules(3, Scoring.VEGAS)]
ALONE = Effort(plans=1, probes=0, nodes=0)


def features(state):
    """In plain Python, which checks each index. Compiled code does not."""
    places, rows = [0] * 52, [0] * MOST_ACTIVE
    unseen = mask_of(Sight.of(state).unseen)
    return sorted(rows[: describe(*encode(state.board, state.rules), unseen, places, rows)])


def values(state):
    """From the real board, which is what `quick_wins` is given."""
    planner, unseen = planner_for(state.rules), mask_of(Sight.of(state).unseen)
    found = value_plans(*encode(state.board, state.rules), unseen, planner, 0.0, 0)
    return planner.values[:found].tolist()


@pytest.mark.parametrize("rules", OPTIONS, ids=str)
def test_each_set_of_options_has_weights_that_fit(rules):
    first, second = network_named(name_for(rules))
    assert (first.shape, second.shape) == ((ROWS, HIDDEN), (3, HIDDEN + 1))
    terms = inputs(Evidence(0, 0, 0, 0, 0), Sight.of(State.start(numbered(1), rules)))
    assert len(coefficients(options_name(rules))) == len(terms)


@pytest.mark.parametrize("rules", OPTIONS, ids=str)
def test_features_are_rows_of_the_network_and_name_no_suit(rules):
    swap = str.maketrans(SUITS, "HSCD")
    for number in range(1, 6):
        state, log = wander(State.start(numbered(number), rules), Random(number), 30 * number)
        deck = tuple(card[0] + card[1].translate(swap) for card in numbered(number))
        moves = [
            move._replace(card=move.card[0] + move.card[1].translate(swap))
            if isinstance(move, tuple)
            else move
            for move in log
        ]
        rows = features(state)
        assert 0 <= rows[0] <= rows[-1] < ROWS
        assert features(State.start(deck, rules).play_all(moves)) == rows


@pytest.mark.parametrize("rules", USUAL, ids=str)
def test_the_quick_coach_values_plans_alike_wherever_the_unseen_cards_lie(rules):
    for number in range(1, 41):
        deck, random = numbered(number), Random(number)
        state, log = wander(State.start(deck, rules), random, 2 * number)
        unseen = [card for card in deck if card not in state.seen]
        swaps = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
        other = State.start(tuple(swaps.get(card, card) for card in deck), rules).play_all(log)
        assert values(other) == values(state)


def test_noise_weakens_the_quick_coach_and_each_seed_is_another_try():
    def wins(noise):
        return [quick_wins(numbered(n), Rules(3), noise, range(4)) for n in range(1, 41)]

    steady, noisy = wins(0), wins(3)
    assert set(steady) == {0, 4}
    assert {1, 2, 3} & set(noisy)
    assert sum(noisy) < 0.8 * sum(steady)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(3), USUAL[3], Rules(1, max_recycles=2)], ids=str)
def test_the_apprentice_wins_more_than_the_blind_player(rules):
    decks, noise = [numbered(number) for number in range(1, 1001)], APPRENTICE_EFFORT.noise
    apprentice = sum(quick_wins(deck, rules, noise, range(1)) for deck in decks)
    assert apprentice > sum(win_share(deck, rules, 4) for deck in decks)


@pytest.mark.slow
def test_the_chance_at_the_deal_is_about_the_share_that_is_won():
    starts = {numbered(n): State.start(numbered(n), Rules(3)) for n in range(1, 201)}
    said = np.mean([advise(Sight.of(start)).chance for start in starts.values()])
    ends = [start.play_all(coach_game(deck, Rules(3), ALONE)) for deck, start in starts.items()]
    assert said == pytest.approx(np.mean([end.board.is_won for end in ends]), abs=0.1)


@pytest.mark.full
def test_training_makes_weights_that_play_and_a_chance_that_fits(tmp_path, monkeypatch):
    for module in (network, chance):
        monkeypatch.setattr(module, "WEIGHTS", tmp_path)
    random = np.random.default_rng(1)
    chance.fit_chance("draw-3", 10, random)
    network.train_network("draw-3", 6000, (0.004, 0.001), True, random)

    monkeypatch.setattr("games.solver.coach.search.network.WEIGHTS", tmp_path)
    monkeypatch.setattr("games.solver.coach.search.chance.WEIGHTS", tmp_path)
    monkeypatch.setattr("games.solver.coach.search.plans.network_named", network_named.__wrapped__)
    assert np.isfinite(coefficients.__wrapped__("draw-3")).sum() == 9
    wins = sum(quick_wins(numbered(n), Rules(3), 0, range(1)) for n in range(1, 501))
    assert wins > 0.33 * 500  # plans chosen at random win about 0.27

"""Every deal that the offline table calls winnable is won here, by the engine."""

import json

import pytest

from games.engine import Rules, Scoring, State, Status, numbered
from games.play.services.winnable import USUAL_RULES
from games.solver.blind import grade
from games.solver.solve import solve
from games.solver.verdicts import Difficulty
from tests.marks import full
from tests.shared import ROOT

SUPPLY = {
    Rules(**each["rules"] | {"scoring": Scoring(each["rules"]["scoring"])}): each["numbers"]
    for each in json.loads((ROOT / "games/offline/deals.json").read_text())
}


def test_each_usual_sort_has_fifty_deals_of_its_own():
    assert list(SUPPLY) == USUAL_RULES
    lists = [numbers[difficulty] for numbers in SUPPLY.values() for difficulty in Difficulty]
    assert {len(each) for each in lists} == {50}
    assert len({number for each in lists for number in each}) == 600


@pytest.mark.parametrize("most", [2, full(50)])
def test_each_is_winnable_and_as_hard_as_it_says(most):
    for rules, lists in SUPPLY.items():
        for difficulty, numbers in lists.items():
            for number in numbers[:most]:
                state = State.start(numbered(number), rules)
                line = solve(state.board, rules, 20, shorten=False).line
                assert state.play_all(line).status is Status.WON, number
                assert grade(numbered(number), rules) == difficulty, number

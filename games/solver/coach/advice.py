"""The coach's entry points."""

from games.engine import Action, CardMove, Deck, Move, Rules, Sight, State, numbered
from games.solver.coach.choice import best_plan
from games.solver.coach.findings import FULL_EFFORT, Advice, Effort, Line, Wins
from games.solver.coach.plans import Plan, plans_from
from games.solver.coach.reasons import explain
from games.solver.coach.steps import steps_of
from games.solver.coach.trials import Trials
from games.solver.judgement import DRAW
from games.solver.masks import MASK
from games.solver.position import HOME, encode

# The chance of a win is estimated on held-out shuffles. Those that chose the plan would inflate it.
_SAMPLES = range(10_000, 10_200)
_NODES_FOR_A_CHANCE = 1500


def advise(sight: Sight, samples: range = _SAMPLES, may_look: bool = True) -> Advice:
    """`may_look` is as in `best_plan`."""
    moves, wins = _line(sight, samples, may_look)
    return Advice(*explain(moves, sight), wins)


def _line(sight: Sight, samples: range, may_look: bool) -> tuple[tuple[Move, ...], Wins]:
    if sight.can_finish:
        moves: tuple[Move, ...] = (Action.AUTO_COMPLETE,)
        wins = _all_or_none(True, samples)
    elif plan := best_plan(sight, may_look=may_look):
        moves, wins = steps_of(plan, sight), _wins(sight, plan, samples)
    else:
        moves, wins = (), _all_or_none(False, samples)
    return moves, wins


def best_line(sight: Sight) -> Line:
    moves, wins = _line(sight, _SAMPLES, may_look=True)
    return Line(moves, wins.share)


def chance_after(sight: Sight, move: Move) -> float:
    """For a legal move that shows a card, before that card is known."""
    return wins_after(sight, move, _SAMPLES).share


def wins_after(sight: Sight, move: Move, samples: range) -> Wins:
    """For a legal move that shows a card. The same unseen cards get the same shuffles."""
    last = MASK[move.card] | HOME * (move.column is None) if isinstance(move, CardMove) else DRAW
    _, position = encode(sight.filled(), sight.rules)
    return _wins(sight, Plan((last,), position, 0), samples)


def coach_plan(sight: Sight, effort: Effort = FULL_EFFORT) -> tuple[Move, ...]:
    """The plan that `advise` gives, without the cost of measuring its chance."""
    if sight.can_finish:
        return (Action.AUTO_COMPLETE,)
    plan = best_plan(sight, effort)
    return steps_of(plan, sight) if plan else ()


def coach_game(deck: Deck, rules: Rules, effort: Effort = FULL_EFFORT) -> tuple[Move, ...]:
    """The coach's moves from the deal until it wins or has nothing left to do."""
    state = State.start(deck, rules)
    moves: list[Move] = []
    while not state.is_over and (plan := coach_plan(Sight.of(state), effort)):
        state = state.play_all(plan)
        moves += plan
    return tuple(moves)


def warm_up() -> None:
    """Compiles the coach, or loads it from Numba's cache."""
    sight = Sight.of(State.start(numbered(1), Rules(draw=3)))
    advise(sight, range(1))
    Trials(sight, 1).play_blind(plans_from(sight, 1), range(1))


def _wins(sight: Sight, plan: Plan, samples: range) -> Wins:
    trials = Trials(sight, _NODES_FOR_A_CHANCE)
    [dives] = trials.probe([plan], samples).tolist()
    if trials.is_exact:
        return _all_or_none(dives[0] > 0, samples)
    return Wins(sum(1 << sample for sample, found in enumerate(dives) if found), len(samples))


def _all_or_none(is_won: bool, samples: range) -> Wins:
    return Wins(((1 << len(samples)) - 1) * is_won, len(samples))

"""The coach's entry points. The same sight, effort and seed always get the same answer."""

from games.engine import Action, Deck, Move, Rules, Sight, State, deal, numbered
from games.solver.coach.findings import FULL_EFFORT, Advice, Effort, Line
from games.solver.coach.search.chance import chance_from
from games.solver.coach.search.choice import best_plan
from games.solver.coach.search.plans import Plan, noise_for, plan_of, planner_for, scoring_moves
from games.solver.coach.search.probe import scratch_for
from games.solver.coach.search.quick import quick_game
from games.solver.coach.search.steps import steps_of
from games.solver.coach.search.trials import evidence_for
from games.solver.coach.wording.reasons import explain
from games.solver.position import encode

_QUICK_NODES, _QUICK_PLANS = 8000, 100


def advise(sight: Sight) -> Advice:
    moves, chance = best_line(sight)
    return Advice(*explain(moves, sight), chance)


def best_line(sight: Sight) -> Line:
    moves, plan = _line(sight, FULL_EFFORT, 0)
    return Line(moves, _chance(plan, sight) if plan else float(sight.can_finish))


def chance_after(sight: Sight, move: Move) -> float:
    """For a legal move that shows a card, before that card is known."""
    return _chance(plan_of(move, sight), sight)


def coach_plan(sight: Sight, effort: Effort = FULL_EFFORT, seed: int = 0) -> tuple[Move, ...]:
    """The moves of `best_line`, without the cost of measuring their chance. Another seed, below
    2**63, gives other shuffles and other noise."""
    return _line(sight, effort, seed)[0]


def coach_game(
    deck: Deck, rules: Rules, effort: Effort = FULL_EFFORT, seed: int = 0
) -> tuple[Move, ...]:
    """The coach's moves from the deal until it wins or has nothing left to do."""
    state = State.start(deck, rules)
    moves: list[Move] = []
    while not state.is_over and (plan := coach_plan(Sight.of(state), effort, seed)):
        state = state.play_all(plan)
        moves += plan
    return tuple(moves)


def quick_wins(deck: Deck, rules: Rules, noise: float, seeds: range) -> int:
    """How many of the seeds win, by the network alone. It skips the engine, for speed."""
    layout, start = encode(deal(deck), rules)
    planner, scratch = planner_for(rules, _QUICK_NODES, _QUICK_PLANS), scratch_for(_QUICK_NODES)
    noise = noise_for(rules, noise)
    return sum(quick_game(layout, start, planner, scratch, noise, seed) for seed in seeds)


def warm_up() -> None:
    """Compiles the coach, or loads it from Numba's cache."""
    deck, rules = numbered(1), Rules(draw=3)
    sight = Sight.of(State.start(deck, rules))
    best_line(sight)
    scoring_moves(sight)
    quick_wins(deck, rules, 0, range(1))


def _line(sight: Sight, effort: Effort, seed: int) -> tuple[tuple[Move, ...], Plan | None]:
    if sight.can_finish:
        return (Action.AUTO_COMPLETE,), None
    plan = best_plan(sight, effort, seed)
    return steps_of(plan.moves if plan else scoring_moves(sight), sight), plan


def _chance(plan: Plan, sight: Sight) -> float:
    [evidence] = evidence_for([plan], sight, FULL_EFFORT)
    return chance_from(evidence, sight)

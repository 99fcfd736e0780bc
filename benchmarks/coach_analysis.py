"""Whether accuracy ranks players, whether the causes of mistakes are true, and whether the mistakes
are real. Every player is a program, and every deal is fresh.

python -m benchmarks.coach_analysis [--games 80] [--draw 3] [--vegas]
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from games.engine import (
    Action,
    Card,
    Column,
    Deck,
    Move,
    Rules,
    Scoring,
    Sight,
    State,
    Status,
    default_max_recycles,
    shuffled,
)
from games.solver.blind import blind_game
from games.solver.coach import advice
from games.solver.coach.findings import APPRENTICE_EFFORT, FULL_EFFORT, Effort
from games.solver.coach.judging.analysis import SMALLEST_MISTAKE, Ending, Findings, Mistake, analyse
from games.solver.coach.judging.stretches import shows_a_card
from games.solver.coach.judging.themes import Theme
from games.solver.judgement import CARELESS
from games.solver.referee import Player, refereed_game
from tests.solver.causes import fault_in

RANDOM_MOVES = 200
QUICK = FULL_EFFORT._replace(probes=0)


class Played(NamedTuple):
    start: State
    log: list[Move]

    def analysed(self) -> Findings:
        return analyse(self.start, self.log, advice, is_unwinnable=False)

    def before(self, mistake: Mistake) -> State:
        return self.start.play_all(self.log[: mistake.seq - 1])


def random_game(deck: Deck, rules: Rules) -> Sequence[Move]:
    random, turns = Random(" ".join(deck)), iter(range(RANDOM_MOVES))
    return refereed_game(
        lambda _, moves: None if next(turns, None) is None else random.choice(moves), deck, rules
    )


PLAYERS: dict[str, Player] = {  # the weakest first
    "random": random_game,
    "careless": partial(blind_game, seed=0, noise=CARELESS),
    "blind": partial(blind_game, seed=0),
    "Apprentice": partial(advice.coach_game, effort=APPRENTICE_EFFORT),
    "coach": advice.coach_game,
}


def ended(start: State, log: Sequence[Move], ending: Move = Action.RESIGN) -> Played:
    return Played(start, list(log) if start.play_all(log).is_over else [*log, ending])


def games_of(player: Player, rules: Rules, games: int) -> Iterator[Played]:
    for number in range(games):
        deck = shuffled(f"analysis {number}")
        yield ended(State.start(deck, rules), player(deck, rules))


def played_on(state: State, effort: Effort) -> tuple[State, list[Move]]:
    moves: list[Move] = []
    while not state.is_over and (plan := advice.coach_plan(Sight.of(state), effort)):
        state = state.play_all(plan)
        moves += plan
    return state, moves


def with_one_blunder(game: Played) -> Played | None:
    """The coach's game, until a move can throw away half of its chance. It then plays on."""
    state = game.start
    for seq, played in enumerate(game.log[:-1]):
        sight = Sight.of(state)
        chance = advice.best_line(sight).chance
        for move in sight.legal_moves if chance >= 2 * SMALLEST_MISTAKE else ():
            after = state.play(move)
            if shows_a_card(state, after):
                kept = advice.chance_after(sight, move)
            else:
                kept = 1 if after.is_over else advice.best_line(Sight.of(after)).chance
            if kept <= chance / 2:
                return ended(game.start, [*game.log[:seq], move, *played_on(after, FULL_EFFORT)[1]])
        state = state.play(played)
    return None


def reshuffled(state: State, random: Random) -> State:
    """The same sight, with the unseen cards elsewhere."""
    unseen = Sight.of(state).unseen
    swap = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))

    def swapped(cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return tuple(swap.get(card, card) for card in cards)

    tableau = tuple(Column(swapped(down), up) for down, up in state.board.tableau)
    board = state.board._replace(tableau=tableau, stock=swapped(state.board.stock))
    return replace(state, board=board)


def loss_in_play(before: State, mistake: Mistake, reshuffles: int) -> float:
    """How much more often the coach wins after its own plan than after the mistake."""
    random, lead = Random(mistake.seq), 0
    for _ in range(reshuffles):
        state = reshuffled(before, random)
        for moves, sign in (mistake.plan, 1), ([mistake.move], -1):
            lead += sign * (played_on(state.play_all(moves), QUICK)[0].status is Status.WON)
    return lead / reshuffles


def mean_of(values: Sequence[float], digits: int = 0) -> str:
    return f"{fmean(values):.{digits}f} ± {stdev(values) / sqrt(len(values)):.{digits or 1}f}"


def rank_players(rules: Rules, games: int) -> list[tuple[State, Mistake]]:
    """Returns their mistakes, each with the state before it."""
    mistakes = []
    for name, player in PLAYERS.items():
        played = list(games_of(player, rules, games))
        found = [game.analysed() for game in played]
        named = [
            (game.before(mistake), mistake)
            for game, each in zip(played, found, strict=True)
            for mistake in each.mistakes
        ]
        mistakes += named
        wins = sum(each.ending is Ending.WON for each in found)
        accuracy = mean_of([each.accuracy for each in found])
        print(f"{name}: accuracy {accuracy}, {wins} wins, {len(named)} mistakes", flush=True)
        if player is random_game:
            late = (ended(start, log[:-1], Action.OUT_OF_TIME) for start, log in played)
            print(f"  out of time: {mean_of([game.analysed().accuracy for game in late])}")
        if player is advice.coach_game:
            blundered = filter(None, map(with_one_blunder, played))
            slips = [game.analysed().accuracy for game in blundered]
            print(f"  one blunder: {mean_of(slips)}, at least {min(slips):.0f}, in {len(slips)}")
    return mistakes


def check_causes(mistakes: list[tuple[State, Mistake]]) -> None:
    themes = Counter(mistake.cause.theme.value for _, mistake in mistakes)
    moves = len(mistakes) - themes[Theme.GAVE_UP]
    faults = Counter(fault_in(each.cause, before, each.move) for before, each in mistakes)
    del faults[None]
    print(f"themes: {dict(themes.most_common())}")
    print(f"{1 - themes[Theme.OTHER] / moves:.1%} of {moves} moves have a specific theme")
    print(f"causes that fail their replay: {dict(faults) or 'none'}", flush=True)


def check_losses(mistakes: list[tuple[State, Mistake]], sample: int, reshuffles: int) -> None:
    moves = [(before, each) for before, each in mistakes if each.move is not Action.RESIGN]
    small = [(before, each) for before, each in moves if each.loss < 1.5 * SMALLEST_MISTAKE]
    for name, group in ("the smallest", small), ("all", moves):
        chosen = Random(0).sample(group, min(sample, len(group)))
        if len(chosen) < 2:
            continue
        claimed = fmean(each.loss for _, each in chosen)
        losses = [loss_in_play(before, each, reshuffles) for before, each in chosen]
        print(
            f"{len(chosen)} of {name}: said to lose {claimed:.2f}, lose {mean_of(losses, 2)};",
            f"{sum(loss > 0 for loss in losses)} lose, {sum(loss < 0 for loss in losses)} gain",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=80, help="for each player")
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--vegas", action="store_true")
    parser.add_argument("--sample", type=int, default=20, help="of mistakes, to play on from")
    parser.add_argument("--reshuffles", type=int, default=20, help="for each of those")
    options = parser.parse_args()
    scoring = Scoring.VEGAS if options.vegas else Scoring.STANDARD
    chosen_rules = Rules(options.draw, scoring, default_max_recycles(options.draw, scoring))
    all_mistakes = rank_players(chosen_rules, options.games)
    check_causes(all_mistakes)
    check_losses(all_mistakes, options.sample, options.reshuffles)

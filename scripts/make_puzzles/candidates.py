"""Where puzzles come from: the columns of the coach's games, with stocks chosen to suit them."""

import random
from collections.abc import Iterator
from itertools import islice

from games.engine import CARDS, UNSEEN, Board, Card, Column, Rules, State, numbered
from games.puzzles.rules.puzzle import Puzzle
from games.solver.coach.advice import coach_game
from games.solver.coach.findings import Effort
from scripts.make_puzzles.positions import HAND, Position
from scripts.make_puzzles.search import Solutions, settled, shortest
from scripts.make_puzzles.worth import ending, turn_puzzle

_PLAYER = Effort(plans=1, probes=0, nodes=0, noise=0.3)  # its slips leave more to untangle
_CHANGES = 25  # to the stock of one stage
_POSITIONS_A_STAGE = 4000
_ENDING_TRIES, _ENDING_CARDS = 200, range(6, 13)
_ENDING_RULES = (*[Rules(3)] * 4, Rules(3, max_recycles=0), Rules(1, max_recycles=0))


def puzzles_from(number: int) -> list[list[Puzzle]]:
    """For each stage of one deal's game, the puzzles that share its columns."""
    chance, rules = random.Random(number), Rules(draw=3 if number % 5 else 1)
    found = []
    for board in _stages(number, rules):
        if board.face_down:
            found.append(list(_ever_harder(board, rules, chance)))
        elif number % 4 == 0:  # endings are slow to find, and fewer are wanted
            found.append(list(_endings(board, chance)))
    return [each for each in found if each]


def _stages(number: int, rules: Rules) -> Iterator[Board]:
    """The board after every other card that is turned over, so that stages differ. The last has
    nothing face down, if the game gets that far."""
    state = State.start(numbered(number), rules)
    for move in coach_game(numbered(number), rules, _PLAYER):
        before, state = state.board.face_down, state.play(move)
        if before > state.board.face_down and before % 2:
            yield state.board


def _ever_harder(board: Board, rules: Rules, chance: random.Random) -> Iterator[Puzzle]:
    """Hill climbing: swaps a stock card that the solution needs with any other of the stock's or
    the face-down cards, and keeps the change unless it shortens the solution. Long solutions, and
    those that need an unusual move, are too rare in games to be found by chance."""
    size = len(board.waste + board.stock)
    cards = [*board.waste, *board.stock, *(card for down, _ in board.tableau for card in down)]
    tableau = tuple(Column((UNSEEN,) * len(down), up) for down, up in board.tableau)
    bare, waste = Board(tableau, foundations=board.foundations), len(board.waste)
    best: Solutions | None = None
    tried, searched = cards, 0
    for _ in range(_CHANGES):
        board = _with_hand(bare, tried[:size], waste)
        solutions = shortest(Position.of(board, rules), Position.has_turned)
        searched += solutions.searched if solutions else _POSITIONS_A_STAGE // 4
        if solutions and (not best or solutions.length >= best.length):
            cards, best = tried, solutions
            if puzzle := turn_puzzle(board, rules, solutions):
                yield puzzle
        if not size or (best and best.length == 1) or searched > _POSITIONS_A_STAGE:
            return
        line = next(best.lines()) if best else ()
        needed = [cards.index(CARDS[play.card]) for play in line if play.source == HAND]
        one = chance.choice(needed if needed and chance.random() < 0.7 else range(size))
        tried, other = cards.copy(), chance.randrange(len(cards))
        tried[one], tried[other] = tried[other], tried[one]


def _endings(board: Board, chance: random.Random) -> Iterator[Puzzle]:
    """At most one. Cards go back from the ends of the runs into the stock, which is shuffled."""
    position = settled(Position.of(board, Rules()))

    def attempt() -> Puzzle | None:
        columns = [[CARDS[card] for card in column] for column in position.columns]
        hand, size = [CARDS[card] for card in position.hand], chance.choice(_ENDING_CARDS)
        while len(hand) < size and any(columns):
            hand.append(chance.choice([each for each in columns if each]).pop())
        chance.shuffle(hand)
        bare = Board(tuple(Column((), tuple(each)) for each in columns), (), (), position.heights)
        waste = chance.choice([0, chance.randint(0, len(hand))])
        return ending(_with_hand(bare, hand, waste), chance.choice(_ENDING_RULES))

    return islice(filter(None, (attempt() for _ in range(_ENDING_TRIES))), 1)


def _with_hand(board: Board, hand: list[Card], waste: int) -> Board:
    return board._replace(waste=tuple(hand[:waste]), stock=tuple(hand[waste:]))

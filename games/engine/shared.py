"""Double Solitaire: two to four players, each with their own deck, build on shared foundations.

Each player has an ordinary `State` under `Rules.shared`, where any uncovered card may leave for the
foundations and the board only counts those that have. So one player's log replays alone. The
`Table` decides whether a pile takes the card, and when the game is over.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

from games.engine.cards import CARDS, KING, RANK, SUIT, SUITS, Card, Deck, card_of, show
from games.engine.errors import IllegalMoveError, Reason
from games.engine.moves import CardMove, Move
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.stuck import awaited_cards

_ACES = frozenset(card_of(1, suit) for suit in range(len(SUITS)))


class Pile(NamedTuple):
    suit: int
    seats: tuple[int, ...]  # who played each card, from the Ace up

    @property
    def top(self) -> Card:
        return card_of(len(self.seats), self.suit)


class Table(NamedTuple):
    """What the players share. It names only cards that have been face up."""

    is_team: bool
    piles: tuple[Pile, ...]  # in the order that they were started
    # For each seat, the cards that it could send home, if it has no other move left; else None.
    # That does not depend on the piles, so a move needs no state but its own player's.
    awaited: tuple[frozenset[Card] | None, ...]

    @classmethod
    def start(cls, seats: int, is_team: bool = False) -> Self:
        return cls(is_team, (), (None,) * seats)

    @property
    def wanted(self) -> frozenset[Card]:
        """The cards that can go home now."""
        return _wanted_by(self.piles)

    @property
    def is_over(self) -> bool:
        """Whether someone has won, or nobody can go on. Only the clock ends it otherwise."""
        seats = range(len(self.awaited))
        finished = (seat for seat in seats if self.awaited[seat] == frozenset())
        if not self.is_team and any(self.home(seat) == len(CARDS) for seat in finished):
            return True
        return not any(map(self.can_move, seats))

    def home(self, seat: int) -> int:
        return sum([pile.seats.count(seat) for pile in self.piles])

    def can_move(self, seat: int) -> bool:
        """False if it has stopped, has sent every card home, or is stuck until a pile changes."""
        awaited = self.awaited[seat]
        return awaited is None or not awaited.isdisjoint(self.wanted)

    def facing(self, state: State) -> State:
        """The state with these piles before it, which its `stuck` and its legal moves need."""
        return replace(state, wanted=self.wanted)

    def play(self, seat: int, state: State, move: Move) -> tuple[Self, State]:
        """The table and that seat's state after its move. Raises IllegalMoveError."""
        if self.is_over:
            raise IllegalMoveError(Reason.GAME_OVER)
        state, table = state.play(move), self
        if isinstance(move, CardMove) and move.column is None:
            table = self._with_card(seat, move.card)
        if state.is_over:
            return table.without(seat), state
        return table._awaiting(seat, awaited_cards(state.board, state.rules, state.seen)), state

    def without(self, seat: int) -> Self:
        """Once that seat has stopped. Its cards stay on the piles."""
        return self._awaiting(seat, frozenset())

    def _awaiting(self, seat: int, cards: frozenset[Card] | None) -> Self:
        return self._replace(awaited=(*self.awaited[:seat], cards, *self.awaited[seat + 1 :]))

    def _with_card(self, seat: int, card: Card) -> Self:
        """An Ace starts a pile, and any other card goes on the first that takes it."""
        if card in _ACES:
            return self._replace(piles=(*self.piles, Pile(SUIT[card], (seat,))))
        for index, (suit, seats) in enumerate(self.piles):
            if (suit, len(seats) + 1) == (SUIT[card], RANK[card]):
                grown = Pile(suit, (*seats, seat))
                return self._replace(piles=(*self.piles[:index], grown, *self.piles[index + 1 :]))
        raise IllegalMoveError(Reason.NO_PILE, card=show(card))


@lru_cache(maxsize=1024)  # each move asks several times
def _wanted_by(piles: tuple[Pile, ...]) -> frozenset[Card]:
    open_piles = (pile for pile in piles if len(pile.seats) < KING)
    return _ACES.union([card_of(len(seats) + 1, suit) for suit, seats in open_piles])


def replay_table(
    decks: Sequence[Deck], rules: Rules, is_team: bool, moves: Iterable[tuple[int, Move]]
) -> tuple[Table, list[State]]:
    """Plays each seat's moves in the given order, from the deal."""
    table, states = Table.start(len(decks), is_team), [State.start(deck, rules) for deck in decks]
    for seat, move in moves:
        table, states[seat] = table.play(seat, states[seat], move)
    return table, states

"""The rules of Klondike: pure, immutable, and built on the standard library alone.

>>> state = State.start(numbered(1), Rules(draw=3))
>>> len(state.play(parse_move("D")).board.waste)
3
"""

from games.engine.board import Board, Column, deal
from games.engine.cards import CARDS, SUITS, Card, Deck
from games.engine.deals import Numbering, commitment, numbered, shuffled
from games.engine.errors import IllegalMoveError, MalformedError, Reason
from games.engine.formats import WRITERS
from games.engine.formats.reader import read_decks
from games.engine.moves import Action, CardMove, Move
from games.engine.notation import format_deck, parse_deck, parse_move
from games.engine.rules import Rules, Scoring, default_max_recycles
from games.engine.shared import Pile, Table, replay_table
from games.engine.sight import UNSEEN, Sight
from games.engine.state import State, Status
from games.engine.steps import legal_steps, step

__all__ = [
    "CARDS",
    "SUITS",
    "UNSEEN",
    "WRITERS",
    "Action",
    "Board",
    "Card",
    "CardMove",
    "Column",
    "Deck",
    "IllegalMoveError",
    "MalformedError",
    "Move",
    "Numbering",
    "Pile",
    "Reason",
    "Rules",
    "Scoring",
    "Sight",
    "State",
    "Status",
    "Table",
    "commitment",
    "deal",
    "default_max_recycles",
    "format_deck",
    "legal_steps",
    "numbered",
    "parse_deck",
    "parse_move",
    "read_decks",
    "replay_table",
    "shuffled",
    "step",
]

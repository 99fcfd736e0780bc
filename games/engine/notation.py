"""Reads decks and moves as people type them."""

import re

from games.engine.board import COLUMNS
from games.engine.cards import CARDS, RANK, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats import plain
from games.engine.formats.reader import read_deck
from games.engine.formats.words import in_our_letters, tidy
from games.engine.moves import Action, CardMove, Move

_LONGEST_MOVE = 40  # with its spaces. Tidying a long run of them takes quadratic time
_MOVES: dict[str, Move] = {
    str(move): move
    for move in (
        *Action,
        *(CardMove(card, column) for card in CARDS for column in (None, *range(COLUMNS))),
    )
}


def parse_move(text: str) -> Move:
    move = _MOVES.get(text) or (len(text) <= _LONGEST_MOVE and _MOVES.get(_as_stored(text)))
    if not move:
        raise MalformedError(Reason.NOT_A_MOVE)
    return move


def parse_deck(text: str) -> Deck:
    """One deal, in any of the formats."""
    if len(words := text.split(" ")) == len(CARDS) and RANK.keys() == set(words):
        return tuple(words)  # as stored
    return read_deck(text)


def format_deck(deck: Deck) -> str:
    return plain.write(deck)


def _as_stored(move: str) -> str:
    return re.sub(r"\s*>\s*", ">", in_our_letters(tidy(move)).strip())

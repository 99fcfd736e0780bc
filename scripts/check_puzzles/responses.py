"""Checks that the API says no more of a puzzle than the table shows. It needs Django set up."""

import re

import msgspec
from django.utils.translation import gettext, ngettext

from games.engine import CARDS, SUITS, UNSEEN, Board, Card
from games.engine.cards import RANK, SUIT, show
from games.puzzles.rules.puzzle import Puzzle
from games.puzzles.rules.solution import explained
from games.puzzles.schemas import position_view


def response_faults_of(puzzle: Puzzle) -> list[str]:
    """In the parts of its responses that hold cards: its board, its solution and the reasons."""
    steps = [
        (list(map(str, moves)), reason.words(gettext, ngettext))
        for moves, reason in explained(puzzle)
    ]
    text = msgspec.json.encode([position_view(puzzle.board), steps]).decode()
    return [f"A response holds {card}." for card in face_down_cards_in(text, puzzle.board)]


def face_down_cards_in(text: str, board: Board) -> list[Card]:
    """By code, or as players read them."""
    shown = {*board.stock, *board.waste, *(card for column in board.tableau for card in column.up)}
    hidden = [c for c in CARDS if c not in shown and RANK[c] > board.foundations[SUIT[c]]]
    codes = re.findall(rf"\b\w[{SUITS}]\b", text)
    named = [card for card in hidden if card in codes or show(card) in text]
    return named + [UNSEEN] * (UNSEEN in text)

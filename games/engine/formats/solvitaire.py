"""Solvitaire's and lonelybot's JSON. Its stock is drawn from the end."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from games.engine.board import deal
from games.engine.cards import Card, Deck
from games.engine.errors import MalformedError, Reason
from games.engine.formats import plain
from games.engine.formats.piles import undealt
from games.engine.formats.words import in_our_letters, introduced, quote, tidy

_AROUND = r"[\s,;\[\]]*"  # several may be in a list
_START, _NEXT = re.compile(_AROUND + r"\{"), re.compile(r"[^\s,;\[\]]")
_NOT_IN_A_DEAL = ("waste", "foundation", "foundations")


def starts(line: str) -> bool:
    return bool(_START.match(line))


def end(lines: Sequence[str], start: int) -> int:
    depth = 0
    for at in range(start, len(lines)):
        bare = re.sub(r'"(?:[^"\\]|\\.)*"?', "", lines[at])
        if (depth := depth + bare.count("{") - bare.count("}")) <= 0:
            return at + 1
    return len(lines)


def read_all(text: str) -> Iterator[Deck]:
    text, at = re.sub("[“”]", '"', text), 0  # as a word processor leaves them
    while found := _NEXT.search(text, at):
        try:
            value, at = json.JSONDecoder().raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            near = getattr(error, "pos", at)
            with introduced(Reason.IN_SOLVITAIRE if "piles" in text.lower() else Reason.IN_JSON):
                shown = " ".join(text[max(near - 6, 0) : near + 6].split())
                raise MalformedError(Reason.BAD_JSON, near=quote(shown)) from error
        yield _deck_of(value if isinstance(value, dict) else {})


def write(deck: Deck) -> str:
    board = deal(deck)
    piles = [[*(card[0] + card[1].lower() for card in down), *up] for down, up in board.tableau]
    return json.dumps({"tableau piles": piles, "stock": board.stock[::-1]}).replace("T", "10")


def _deck_of(value: dict[str, Any]) -> Deck:
    fields = {name.lower().replace("_", " "): field for name, field in value.items()}
    if "tableau piles" not in fields and isinstance(fields.get("deck"), str):
        return plain.read(fields["deck"])  # one of our own replays, as exported
    if not fields.keys() & {"tableau piles", "stock"}:
        raise MalformedError(Reason.OTHER_JSON)
    with introduced(Reason.IN_SOLVITAIRE):
        if any(_holds_cards(fields.get(name)) for name in _NOT_IN_A_DEAL):
            raise MalformedError(Reason.MID_GAME)
        tableau = fields.get("tableau piles")
        named: list[Any] = [*tableau, fields.get("stock")] if isinstance(tableau, list) else []
        if len(named) < 2 or not all(map(_is_pile, named)):
            raise MalformedError(Reason.SOLVITAIRE_PARTS)
        *piles, stock = [list(map(_card, pile)) for pile in named]
        return undealt(piles, stock[::-1], _face_down(named[:-1]))


def _face_down(piles: list[list[str]]) -> set[Card]:
    """A lower-case suit marks one, unless the file's case has been changed wholesale."""
    marks = ("".join("d" if name[-1:].islower() else "u" for name in pile) for pile in piles)
    if not all(re.fullmatch("d*u+|u*|u+d+", pile) for pile in marks):
        return set()
    return {_card(name) for pile in piles for name in pile if name[-1:].islower()}


def _is_pile(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _holds_cards(value: object) -> bool:
    """`value` is one pile, or a pile for each suit."""
    parts = list(value.values()) if isinstance(value, dict) else value
    return any(parts) if isinstance(parts, list) else bool(parts)


def _card(name: str) -> Card:
    return in_our_letters(tidy(name).strip())

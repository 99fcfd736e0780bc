import json
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from games.common.reading import if_invalid
from games.engine import MalformedError, Numbering, Rules, Scoring, Status, default_max_recycles
from games.engine.rules import MOST_RECYCLES
from games.models.mode import MODES
from games.play.reasons import GameReason
from games.play.services import deals
from games.solver.verdicts import Difficulty

Seq = Annotated[int, Meta(ge=0, lt=2**53)]
GameId = Annotated[str, Meta(pattern="^[0-9a-z]+$", max_length=64)]
Draw = Annotated[Literal[1, 3], if_invalid(GameReason.BAD_DRAW)]
OptionalDifficulty = Annotated[Difficulty | None, if_invalid(GameReason.BAD_DIFFICULTY)]

# The optional fields that name a deal.
DealNumber = Annotated[
    Annotated[int, Meta(ge=1)] | Annotated[str, Meta(pattern=r"^ *[0-9]{1,30} *$")] | None,
    if_invalid(GameReason.BAD_NUMBER),
]
DealNumbering = Annotated[Numbering | None, if_invalid(GameReason.BAD_NUMBERING)]
_DECK_FORMATS = Meta(description="52 cards, 156 digits, Solvitaire's JSON or a PySol board")
DeckText = Annotated[
    Annotated[str | dict[str, Any] | list[Any], _DECK_FORMATS] | None,
    if_invalid(GameReason.BAD_DECK),
]

LONGEST_DECK_TEXT = 20_000
GAMES_A_PAGE = 20


class MoveRequest(Struct):
    seq: Annotated[Seq, if_invalid(GameReason.BAD_SEQ)]
    move: Annotated[str, if_invalid(GameReason.BAD_MOVE)]


class Options(Struct, forbid_unknown_fields=True):
    draw: Draw = 1
    scoring: Annotated[Scoring, if_invalid(GameReason.BAD_SCORING)] = Scoring.STANDARD
    max_recycles: Annotated[
        Annotated[int, Meta(ge=0, le=MOST_RECYCLES)] | UnsetType | None,
        if_invalid(GameReason.BAD_MAX_RECYCLES, most=MOST_RECYCLES),
    ] = UNSET

    @property
    def rules(self) -> Rules:
        if self.max_recycles is UNSET:
            return Rules(self.draw, self.scoring, default_max_recycles(self.draw, self.scoring))
        return Rules(self.draw, self.scoring, self.max_recycles)


class DealRequest(Options):
    number: DealNumber = None
    numbering: DealNumbering = None
    deck: DeckText = None

    def __post_init__(self) -> None:
        if (self.number is None) == (self.deck is None):
            raise ValueError("Give either number or deck")


def chosen_deal(number: DealNumber, numbering: DealNumbering, deck: DeckText) -> deals.Deal | None:
    """The deal that a request gives by its number or its cards."""
    if number is not None:
        return deals.numbered_deal(int(number), numbering or Numbering.KLONDIKE)
    if numbering not in (None, Numbering.KLONDIKE):
        raise MalformedError(GameReason.NUMBERING_ALONE)
    if deck is None:
        return None
    text = deck if isinstance(deck, str) else json.dumps(deck, ensure_ascii=False)
    if len(text) > LONGEST_DECK_TEXT:
        raise MalformedError(GameReason.LONG_DECK)
    return deals.typed_deal(text)


class GameFilter(Struct, kw_only=True):
    status: Annotated[Status | UnsetType, if_invalid(GameReason.BAD_STATUS)] = UNSET
    kind: Annotated[
        str, Meta(description="solo, daily, ladder, race, shared, event or offline")
    ] = ""

    def as_lookups(self) -> dict[str, object]:
        if self.kind and self.kind not in MODES:
            raise MalformedError(GameReason.BAD_KIND, kinds=", ".join(sorted(MODES)))
        return {
            name: value
            for name in ("status", "kind")
            if (value := getattr(self, name)) not in (UNSET, "")
        }


class GamesQuery(GameFilter):
    before: GameId | UnsetType = UNSET
    limit: Annotated[
        int,
        Meta(ge=1, description="Games a page; over 100 gives 100"),
        if_invalid(GameReason.BAD_LIMIT),
    ] = GAMES_A_PAGE


class DrawChoice(Struct, forbid_unknown_fields=True):
    draw: Draw = 1

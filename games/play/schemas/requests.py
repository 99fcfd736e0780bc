import json
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from games.engine import MalformedError, Numbering, Rules, Scoring, Status, default_max_recycles
from games.engine.rules import MOST_RECYCLES
from games.models.mode import MODES
from games.play.reasons import GameReason
from games.play.services import deals
from games.solver.verdicts import Difficulty

Seq = Annotated[int, Meta(ge=0, lt=2**53)]
GameId = Annotated[str, Meta(pattern="^[0-9a-z]+$", max_length=64)]
DealNumber = Annotated[int, Meta(ge=1)] | Annotated[str, Meta(pattern=r"^ *[0-9]{1,30} *$")]
DeckText = Annotated[
    str | dict[str, Any] | list[Any],
    Meta(description="52 cards, 156 digits, Solvitaire's JSON or a PySol board"),
]

LONGEST_DECK_TEXT = 20_000
GAMES_A_PAGE = 20


class MoveRequest(Struct):
    seq: Seq
    move: str


class Options(Struct, forbid_unknown_fields=True):
    draw: Literal[1, 3] = 1
    scoring: Scoring = Scoring.STANDARD
    max_recycles: Annotated[int, Meta(ge=0, le=MOST_RECYCLES)] | UnsetType | None = UNSET

    @property
    def rules(self) -> Rules:
        if self.max_recycles is UNSET:
            return Rules(self.draw, self.scoring, default_max_recycles(self.draw, self.scoring))
        return Rules(self.draw, self.scoring, self.max_recycles)


class NewGameRequest(Options):
    deal: Literal["random", "winnable"] | None = None
    difficulty: Difficulty | None = None
    or_random: bool = False
    number: DealNumber | None = None
    deck: DeckText | None = None
    again: GameId | None = None
    from_seq: Seq | None = None
    replaces: GameId | None = None
    numbering: Numbering | None = None
    or_resume: bool = False

    def __post_init__(self) -> None:
        if (
            sum(choice is not None for choice in (self.deal, self.number, self.deck, self.again))
            > 1
        ):
            raise ValueError("Give only one of deal, number, deck and again")
        if self.difficulty and self.deal != "winnable":
            raise ValueError('Only a "winnable" deal has a difficulty')
        if self.from_seq is not None and self.again is None:
            raise ValueError("The from_seq goes with again")
        if self.or_resume and (self.replaces or (self.number is None and self.deck is None)):
            raise ValueError("The or_resume goes with number or deck, and without replaces")


class DealRequest(Options):
    number: DealNumber | None = None
    numbering: Numbering | None = None
    deck: DeckText | None = None

    def __post_init__(self) -> None:
        if (self.number is None) == (self.deck is None):
            raise ValueError("Give either number or deck")


def chosen_deal(asked: NewGameRequest | DealRequest) -> deals.Deal | None:
    """The deal that a request gives by its number or its cards."""
    if asked.number is not None:
        return deals.numbered_deal(int(asked.number), asked.numbering or Numbering.KLONDIKE)
    if asked.numbering not in (None, Numbering.KLONDIKE):
        raise MalformedError(GameReason.NUMBERING_ALONE)
    if asked.deck is None:
        return None
    text = asked.deck if isinstance(asked.deck, str) else json.dumps(asked.deck, ensure_ascii=False)
    if len(text) > LONGEST_DECK_TEXT:
        raise MalformedError(GameReason.LONG_DECK)
    return deals.typed_deal(text)


class GameFilter(Struct, kw_only=True):
    status: Status | UnsetType = UNSET
    kind: Annotated[str, Meta(description="solo, daily, ladder, race, event or offline")] = ""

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
    limit: Annotated[int, Meta(ge=1, description="Games a page; over 100 gives 100")] = GAMES_A_PAGE


class DrawChoice(Struct, forbid_unknown_fields=True):
    draw: Literal[1, 3] = 1

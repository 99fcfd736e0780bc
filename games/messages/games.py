from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from games.engine import Rules, Scoring, default_max_recycles
from games.engine.deals import LAST_DEAL_NUMBER
from games.engine.rules import MOST_RECYCLES
from games.solver.verdicts import Difficulty

Seq = Annotated[int, Meta(ge=0, lt=2**53)]
GameId = Annotated[str, Meta(pattern="^[0-9a-z]+$", max_length=64)]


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
    number: Annotated[int, Meta(ge=1, le=LAST_DEAL_NUMBER)] | None = None
    deck: str | None = None
    again: GameId | None = None
    from_seq: Seq | None = None
    replaces: GameId | None = None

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


class GamesQuery(Struct):
    before: GameId | UnsetType = UNSET


class DrawChoice(Struct, forbid_unknown_fields=True):
    draw: Literal[1, 3] = 1


class ReportRequest(Struct):
    note: Annotated[str, Meta(min_length=1, max_length=500, pattern=r"^[^\x00]*$")]


class AnswerRequest(Struct):
    moves: Annotated[list[str], Meta(min_length=1, max_length=200)]

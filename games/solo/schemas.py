from typing import Annotated, Literal

from games.common.reading import if_invalid
from games.play.reasons import GameReason
from games.play.schemas.requests import (
    DealNumber,
    DealNumbering,
    DeckText,
    GameId,
    OptionalDifficulty,
    Options,
    Seq,
)
from games.rankings.schemas import DailyBoardQuery
from games.solo.board import Period
from games.solo.reasons import SoloReason


class NewGameRequest(Options):
    deal: Annotated[Literal["random", "winnable"] | None, if_invalid(SoloReason.BAD_DEAL)] = None
    difficulty: OptionalDifficulty = None
    or_random: bool = False
    number: DealNumber = None
    deck: DeckText = None
    again: Annotated[GameId | None, if_invalid(SoloReason.BAD_AGAIN)] = None
    from_seq: Seq | None = None
    replaces: Annotated[GameId | None, if_invalid(SoloReason.BAD_REPLACES)] = None
    numbering: DealNumbering = None
    or_resume: bool = False

    def __post_init__(self) -> None:
        choices = (self.deal, self.number, self.deck, self.again)
        if sum(choice is not None for choice in choices) > 1:
            raise ValueError("Give only one of deal, number, deck and again")
        if self.difficulty and self.deal != "winnable":
            raise ValueError('Only a "winnable" deal has a difficulty')
        if self.from_seq is not None and self.again is None:
            raise ValueError("The from_seq goes with again")
        if self.or_resume and (self.replaces or (self.number is None and self.deck is None)):
            raise ValueError("The or_resume goes with number or deck, and without replaces")


class ScoresQuery(DailyBoardQuery):
    scoring: Annotated[Literal["standard", "vegas"], if_invalid(GameReason.BAD_SCORING)] = (
        "standard"
    )
    period: Annotated[Period, if_invalid(SoloReason.BAD_PERIOD)] = "all"

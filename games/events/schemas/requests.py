from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs

from games.common.paging import PageQuery
from games.common.reading import Slug, Text, if_invalid
from games.engine import MalformedError
from games.events.reasons import EventReason
from games.models import Event
from games.models.event import LONGEST_BREAK, MOST_DAYS, MOST_ROUNDS, USUAL_BREAK
from games.play.schemas.requests import OptionalDifficulty
from games.races.schemas.requests import TimedOptions

Rounds = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]


class EventRequest(TimedOptions, kw_only=True):
    name: Text
    format: Annotated[Literal["tournament", "league"], if_invalid(EventReason.BAD_FORMAT)]
    starts_at: Annotated[
        Text,
        Meta(description="ISO 8601. With no offset, in the event's zone"),
        if_invalid(EventReason.BAD_START),
    ]
    rounds: Annotated[Rounds, if_invalid(EventReason.BAD_ROUNDS, most=MOST_ROUNDS)] = 1
    club: Slug | None = None
    time_zone: Annotated[Text, Meta(description="For an event with no club")] = "UTC"
    difficulty: OptionalDifficulty = None
    best_of: Annotated[Rounds | None, if_invalid(EventReason.BAD_BEST_OF)] = None
    break_seconds: Annotated[
        int, Meta(ge=0, le=LONGEST_BREAK), if_invalid(EventReason.BAD_BREAK, most=LONGEST_BREAK)
    ] = USUAL_BREAK
    days: Annotated[
        int, Meta(ge=1, le=MOST_DAYS), if_invalid(EventReason.BAD_DAYS, most=MOST_DAYS)
    ] = 1
    weekly: bool = False
    # An edit that leaves these out keeps them.
    allows_programs: Annotated[bool, Meta(description="False in a new event")] | UnsetType = UNSET
    allows_guests: Annotated[bool, Meta(description="False in a new league")] | UnsetType = UNSET

    @property
    def plan(self) -> dict[str, Any]:
        """For `apply_plan`, which ignores the fields that are not an event's."""
        try:
            starts_at = datetime.fromisoformat(self.starts_at.strip().upper())
        except ValueError as error:
            raise MalformedError(EventReason.BAD_START) from error
        return {
            **{name: value for name, value in structs.asdict(self).items() if value is not UNSET},
            "starts_at": starts_at,
            "round_count": self.rounds,
            "scoring": self.scoring.value,
            "max_recycles": self.rules.max_recycles,
            "difficulty": self.difficulty.value if self.difficulty else "",
            "repeat": Event.Repeat.WEEKLY if self.weekly else Event.Repeat.NEVER,
        }


class EventsQuery(PageQuery):
    club: Annotated[Slug, Meta(description="Only this club's")] = ""


class SpreadsheetQuery(Struct):
    separator: Annotated[
        Literal["comma", "semicolon"], Meta(description="Semicolons go with decimal commas")
    ] = "comma"


class VoidRequest(Struct, forbid_unknown_fields=True):
    reason: Text

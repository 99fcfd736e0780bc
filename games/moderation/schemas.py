from typing import Annotated

from msgspec import Meta, Struct

from games.common.reading import if_invalid
from games.moderation.reasons import ModerationReason

Note = Annotated[
    str, Meta(max_length=500, pattern=r"^[^\x00]*$"), if_invalid(ModerationReason.BAD_NOTE)
]


class ReportRequest(Struct):
    note: Annotated[Note, Meta(min_length=1)]


class NameReportRequest(Struct):
    note: Note = ""

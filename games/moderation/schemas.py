from typing import Annotated

from msgspec import Meta, Struct


class ReportRequest(Struct):
    note: Annotated[str, Meta(min_length=1, max_length=500, pattern=r"^[^\x00]*$")]


class NameReportRequest(Struct):
    note: Annotated[str, Meta(max_length=500, pattern=r"^[^\x00]*$")] = ""

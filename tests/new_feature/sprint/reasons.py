from enum import StrEnum


class SprintReason(StrEnum):
    NO_UNDO = "A sprint has no undo."

from games.models.analysis import Analysis, Mistake
from games.models.club import ChatMessage, Club, Membership, Role
from games.models.daily import Daily
from games.models.entry import OpenEntry, PackedLog
from games.models.event import Annulment, Entrant, Event, KeptResult, Round
from games.models.former_guest import FormerGuest
from games.models.game import Game, Kind, Source
from games.models.ladder import LadderDeal, Stake
from games.models.moderation import Flag, Inspection, NameReport, Ruling
from games.models.race import Race, Seat, Ticket
from games.models.rebuild import PendingRebuild
from games.models.social import Notification, Relation
from games.models.solved import Review, SpareDeal, WinningLine
from games.models.standing import Standing
from games.models.tally import Tally

__all__ = [
    "Analysis",
    "Annulment",
    "ChatMessage",
    "Club",
    "Daily",
    "Entrant",
    "Event",
    "Flag",
    "FormerGuest",
    "Game",
    "Inspection",
    "KeptResult",
    "Kind",
    "LadderDeal",
    "Membership",
    "Mistake",
    "NameReport",
    "Notification",
    "OpenEntry",
    "PackedLog",
    "PendingRebuild",
    "Race",
    "Relation",
    "Review",
    "Role",
    "Round",
    "Ruling",
    "Seat",
    "Source",
    "SpareDeal",
    "Stake",
    "Standing",
    "Tally",
    "Ticket",
    "WinningLine",
]

from games.models.analysis import Analysis, Mistake
from games.models.daily import Daily
from games.models.entry import Entry, OpenEntry, PackedLog
from games.models.game import Game, Kind, Source
from games.models.ladder import LadderDeal, Stake
from games.models.moderation import Flag, Inspection, Ruling
from games.models.race import Race, Seat, Ticket
from games.models.rebuild import PendingRebuild
from games.models.solved import Review, SpareDeal, WinningLine
from games.models.standing import Leaderboard, Standing
from games.models.tally import Tally

__all__ = [
    "Analysis",
    "Daily",
    "Entry",
    "Flag",
    "Game",
    "Inspection",
    "Kind",
    "LadderDeal",
    "Leaderboard",
    "Mistake",
    "OpenEntry",
    "PackedLog",
    "PendingRebuild",
    "Race",
    "Review",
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

from games.models.analysis import Analysis, Mistake
from games.models.club import ChatMessage, Club, Membership, Role
from games.models.daily import Daily
from games.models.entry import OpenEntry, PackedLog
from games.models.event import Annulment, Entrant, Event, KeptResult, Round, RoundPoints
from games.models.former_guest import FormerGuest
from games.models.game import Game, Kind, Source
from games.models.ladder import LadderDeal, Stake
from games.models.moderation import Flag, Inspection, NameReport, Ruling
from games.models.puzzles import (
    DailyPuzzle,
    DailyPuzzleResult,
    LessonDone,
    OpenPuzzle,
    Puzzler,
    PuzzleRating,
    PuzzleResult,
    PuzzleStreak,
    WithdrawnPuzzle,
)
from games.models.race import Race, Seat, Ticket
from games.models.rankings import PendingRebuild, Standing, Tally
from games.models.social import Notification, Relation
from games.models.solved import Review, SpareDeal, WinningLine
from games.models.table import SharedTable

"""The rules, for someone who has never played. The stock is face down, as in a game."""

from functools import partial

from games.engine import UNSEEN
from games.engine.errors import gettext_noop
from games.puzzles.rules.lessons.lesson import Aim, Exercise, Lesson, StockRow, line, position
from games.puzzles.rules.lessons.sentences import Teaches
from games.solver.coach.wording.sentences import Says

_exercise = partial(Exercise, stock_row=StockRow.HIDDEN)

FOUNDATIONS = Lesson(
    slug="foundations",
    title=gettext_noop("The foundations"),
    emblem=("AH",),
    exercises=[
        _exercise(
            board=position("0, 0, 0, 0 AH"),
            task=[Teaches.HOME.of(), Teaches.ACE_FIRST.of(), Says.MOVE_HOME.of(card="AH")],
            solution=line("AH>F"),
            aim=Aim.PLAY,
            is_guided=True,
        ),
        _exercise(
            board=position("0, 0 3H, 0 2D, 0 4H, 0 2H, 0 AD", home="AH"),
            task=[Teaches.ONE_SUIT.of(), Teaches.SEND_ALL.of()],
            solution=line("2H>F 3H>F 4H>F AD>F 2D>F"),
            aim=Aim.PLAY,
        ),
        _exercise(
            board=position("0, 0, 0 QS, 0 KS, 0 JS", home="KC KD KH TS"),
            task=[Teaches.COURT.of(), Teaches.SEND_ALL.of()],
            solution=line("JS>F QS>F KS>F"),
            praise=[Teaches.WON.of()],
            aim=Aim.PLAY,
        ),
    ],
)

COLUMNS = Lesson(
    slug="columns",
    title=gettext_noop("The columns"),
    emblem=("7S", "6H"),
    exercises=[
        _exercise(
            board=position("0, 0, 0 7S, 0, 0 6H"),
            task=[Teaches.BUILD.of(), Says.MOVE_ONTO.of(card="6H", other="7S")],
            solution=line("6H>3"),
            aim=Aim.PLAY,
            is_guided=True,
        ),
        _exercise(
            board=position("0 9D, 0, 0 8H, 0 6S, 0 8C, 0 JC"),
            task=[Teaches.ON_YOUR_OWN.of(), Teaches.FIND_FIT.of(card="9D")],
            solution=line("8C>1"),
            praise=[Teaches.FITS.of(card="8C", other="9D")],
            aim=Aim.PLAY,
        ),
        _exercise(
            board=position("0, 0 QC, 0, 0 9H, 0 JD, 0 TS"),
            task=[Teaches.ALTERNATE.of(), Teaches.BUILD_ALL.of(card="QC")],
            solution=line("JD>2 TS>2 9H>2"),
            aim=Aim.PLAY,
        ),
    ],
)

FACE_DOWN = Lesson(
    slug="face-down-cards",
    title=gettext_noop("Face-down cards"),
    emblem=(UNSEEN, "9H"),
    exercises=[
        _exercise(
            board=position("0, 0, 0 TC, 0, 2 9H"),
            task=[Teaches.FACE_DOWN.of(), Says.MOVE_ONTO.of(card="9H", other="TC")],
            solution=line("9H>3"),
            is_guided=True,
        ),
        _exercise(
            board=position("0, 1 8D, 2 QS, 3 AC, 2 5H"),
            task=[Teaches.FIND_MOVE.of()],
            solution=line("AC>F"),
            praise=[Teaches.TURN_FIRST.of()],
        ),
        _exercise(
            board=position("0, 0 AS, 1 7C, 2 JH, 3 2S, 2 9C"),
            task=[Teaches.PREPARE.of()],
            solution=line("AS>F 2S>F"),
        ),
    ],
)

RUNS = Lesson(
    slug="runs",
    title=gettext_noop("Moving runs"),
    emblem=("8S", "7H", "6C"),
    exercises=[
        _exercise(
            board=position("0, 0, 0 9D, 0, 2 8S 7H 6C"),
            task=[Teaches.RUN.of(), Teaches.LIFT_RUN.of(card="8S", other="9D")],
            solution=line("8S>3"),
            is_guided=True,
        ),
        _exercise(
            board=position("0, 1 6D 5S 4H, 2 JS TH 9C, 1 7H, 2 QD"),
            task=[Teaches.FIND_RUN.of()],
            solution=line("JS>5"),
        ),
        _exercise(
            board=position("0, 0, 2 5C 4H, 1 9D, 0 6D 5S", home="4C"),
            task=[Teaches.SPLIT.of(card="5C")],
            solution=line("4H>5 5C>F"),
        ),
    ],
)

EMPTY_COLUMNS = Lesson(
    slug="empty-columns",
    title=gettext_noop("Empty columns"),
    emblem=("KS",),
    exercises=[
        _exercise(
            board=position("0 9C, 1 4D, 0, 2 6H, 2 KS, 1 JC, 2 9S"),
            task=[Teaches.KINGS_ONLY.of(), Says.MOVE_TO_GAP.of(card="KS")],
            solution=line("KS>3"),
            is_guided=True,
        ),
        _exercise(
            board=position("0 7D, 1 3C, 2 JH, 1 8S, 2 5S, 3 KH, 1 JD"),
            task=[Teaches.NO_GAP.of(card="KH")],
            solution=line("7D>4 KH>1"),
        ),
    ],
)

STOCK = Lesson(
    slug="stock",
    title=gettext_noop("The stock"),
    emblem=(UNSEEN, "AD"),
    exercises=[
        _exercise(
            board=position("0, 0, 0 JS, 0, 0 6D", stock="AD 8C 3H"),
            task=[Teaches.STOCK.of(), Teaches.DRAW_HOME.of()],
            solution=line("D AD>F"),
            aim=Aim.PLAY,
            is_guided=True,
        ),
        _exercise(
            board=position("0, 0, 0 9S, 0, 2 7C", stock="QD 4S 8H JC"),
            task=[Teaches.WASTE.of(), Teaches.DRAW_FOR.of(card="7C"), Teaches.FREE_DRAWS.of()],
            solution=line("D D D 8H>3 7C>3"),
        ),
        _exercise(
            board=position("0, 0, 0 QH, 0, 2 TD", waste="6C JS 3D 8S"),
            task=[Teaches.RECYCLE.of(), Teaches.DRAW_FOR.of(card="TD")],
            solution=line("D D D JS>3 TD>3"),
        ),
        _exercise(
            board=position("0 2C, 1 9D, 2 6H, 3 KD QS, 2 9H, 1 4D, 3 6D", stock="TH 7H AC 4H"),
            task=[Teaches.ALL_RULES.of()],
            solution=line("D D D AC>F 2C>F KD>1"),
        ),
    ],
)

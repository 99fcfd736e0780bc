"""The mistakes that the coach names, each first shown and then met without help."""

from functools import partial

from games.engine import Card
from games.engine.cards import show
from games.engine.errors import Phrase, gettext_noop
from games.puzzles.rules.lessons.lesson import Aim, Exercise, Lesson, StockRow, line, position
from games.puzzles.rules.lessons.sentences import Teaches
from games.puzzles.rules.themes import PuzzleTheme
from games.solver.coach.judging.causes import Harm

_in_draw_3 = partial(Exercise, draw=3)


def _harm(sentence: Harm, **cards: Card) -> Phrase:
    """As the review of a game would put it."""
    return Phrase(sentence, {name: show(card) for name, card in cards.items()})


def _moral(theme: PuzzleTheme) -> Phrase:
    return Phrase(theme.description)


TWINS = Lesson(
    slug="twins",
    title=gettext_noop("Two cards, one place"),
    emblem=("7D", "7H"),
    themes=[PuzzleTheme.WRONG_TWIN],
    exercises=[
        Exercise(
            board=position("0, 0 7D, 0, 1 8S, 0, 2 7H"),
            task=[Teaches.TWINS.of(card="7D", other="7H"), Teaches.CHOOSE_TWIN.of()],
            solution=line("7H>4"),
            traps={"7D>4": _harm(Harm.PLACE_TAKEN, card="7D", other="7H")},
            is_guided=True,
        ),
        Exercise(
            board=position("0 5C, 1 JD, 2 6H, 1 9S, 3 6D 5S, 2 JH, 1 3C", home="5D"),
            solution=line("5S>3 6D>F"),
            praise=[_moral(PuzzleTheme.WRONG_TWIN)],
            traps={"5C>3": Teaches.STRANDS.of(card="5C", other="5S")},
        ),
        Exercise(
            board=position("0 4D, 1 9C, 2 QH, 2 TH, 3 6H, 5 9S, 3 4H"),
            task=[
                Teaches.BOTH_TURN.of(card="9C", other="9S"),
                Teaches.DEEPEST.of(),
                Teaches.CHOOSE_BETTER.of(),
            ],
            solution=line("9S>4"),
            praise=[Teaches.DEEPEST_PAYS.of(before=35, after=38)],
            traps={"9C>4": Teaches.SHALLOWER.of(card="9C", other="9S")},
            aim=Aim.PLAY,
        ),
    ],
)

GOING_HOME = Lesson(
    slug="going-home",
    title=gettext_noop("When to go home"),
    emblem=("5C", "4H"),
    themes=[PuzzleTheme.HOME_TOO_SOON, PuzzleTheme.TAKE_BACK],
    exercises=[
        Exercise(
            board=position("0, 0, 0 5C, 0, 2 4H", home="4C AH"),
            task=[Teaches.NEEDED.of(card="5C", other="4H")],
            solution=line("4H>3"),
            praise=[Teaches.LOW_CARDS.of()],
            traps={"5C>F": _harm(Harm.NO_PARENT, card="5C", other="4H")},
            is_guided=True,
        ),
        Exercise(
            board=position("0 7D, 1 QS, 2 TS, 3 6C 5H, 1 QC, 2 9C, 0 2H", home="3C 6D AH 2S"),
            solution=line("6C>1"),
            praise=[_moral(PuzzleTheme.HOME_TOO_SOON)],
            traps={"7D>F": _harm(Harm.NO_PARENT, card="7D", other="6C")},
        ),
        Exercise(
            board=position("0, 0, 1 7H, 0, 2 5D", home="2D 6S"),
            task=[Teaches.TAKE_BACK.of(card="6S", other="5D")],
            solution=line("6S>3 5D>3"),
            is_guided=True,
        ),
        Exercise(
            board=position("0 JS, 1 7C, 2 QC, 1 9H, 3 5S, 2 QS, 1 JC", home="3C 6D 4H 2S"),
            solution=line("6D>2 5S>2"),
            praise=[_moral(PuzzleTheme.TAKE_BACK)],
        ),
    ],
)

KINGS = Lesson(
    slug="kings",
    title=gettext_noop("Columns for Kings"),
    emblem=("KH", "KC"),
    themes=[PuzzleTheme.EMPTY_COLUMN, PuzzleTheme.WRONG_KING],
    exercises=[
        Exercise(
            board=position("0 6D 5C, 1 JH, 2 7C, 1 9D, 3 5S, 2 JD, 1 2C", stock="6H 3S"),
            task=[Teaches.NO_KING.of(card="6D", other="6H"), Teaches.ROW.of()],
            solution=line("D 6H>3 5S>3"),
            traps={"6D>3": _harm(Harm.EMPTIES, card="6D", other="7C")},
            is_guided=True,
        ),
        Exercise(
            board=position("0 9H 8C, 1 4S, 2 TS, 1 6C, 3 KD, 2 4C, 1 2S", stock="7S 9D JC"),
            solution=line("9H>3 KD>1"),
            praise=[Teaches.KING_READY.of(), _moral(PuzzleTheme.EMPTY_COLUMN)],
            traps={"9D>3": _harm(Harm.PLACE_TAKEN, card="9D", other="9H")},
        ),
        Exercise(
            board=position("0, 1 7S, 2 4D, 3 QD, 1 9C, 2 4H, 1 7C", stock="KH 2D KC"),
            task=[Teaches.TWO_KINGS.of(card="QD")],
            solution=line("D D D KC>1 QD>1"),
            traps={"KH>1": _harm(Harm.COLUMN_TAKEN, card="KH", other="KC")},
            is_guided=True,
        ),
        Exercise(
            board=position("0 8S, 1 5D, 2 3H, 0, 3 JH, 2 8C, 1 5H", stock="KS QH 6D KD QC"),
            solution=line("D D D D KD>4 D QC>4 JH>4"),
            praise=[_moral(PuzzleTheme.WRONG_KING)],
            traps={"KS>4": _harm(Harm.COLUMN_TAKEN, card="KS", other="KD")},
        ),
    ],
)

WAITING = Lesson(
    slug="waiting",
    title=gettext_noop("Cards that can wait"),
    emblem=("TS", "9D"),
    themes=[PuzzleTheme.STOCK_TOO_SOON, PuzzleTheme.BLOCKED_CARD],
    exercises=[
        Exercise(
            board=position("0, 0, 1 TS, 0, 2 9H 8C", waste="9D", stock="4C QS"),
            task=[Teaches.CAN_WAIT.of(card="9D", other="9H")],
            solution=line("9H>3"),
            traps={"9D>3": _harm(Harm.PLACE_TAKEN, card="9D", other="9H")},
            is_guided=True,
        ),
        Exercise(
            board=position(
                "0 JC, 1 9D, 2 7S, 3 7C 6D, 1 JS, 2 2H, 1 9H", waste="6H", stock="KC 6C", home="5C"
            ),
            solution=line("6D>3 D D 6C>F 7C>F"),
            praise=[_moral(PuzzleTheme.STOCK_TOO_SOON)],
            traps={"6H>3": Teaches.STRANDS.of(card="6H", other="6D")},
        ),
        Exercise(
            board=position("0, 0, 2 4C, 0, 1 9S", waste="3H", stock="JC 3C", home="2C"),
            task=[Teaches.KEEP_CLEAR.of(card="3H", other="4C")],
            solution=line("D D 3C>F 4C>F"),
            traps={"3H>3": _harm(Harm.COVERS, card="3H", other="4C")},
            is_guided=True,
        ),
        Exercise(
            board=position(
                "0 QC, 1 9C, 2 6D, 3 QS, 1 2H, 2 9S, 1 TC",
                waste="5S",
                stock="5D KC 4D",
                home="2C 3D",
            ),
            solution=line("D D D 4D>F D D D 5D>F 6D>F"),
            praise=[_moral(PuzzleTheme.BLOCKED_CARD)],
            traps={"5S>3": _harm(Harm.COVERS, card="5S", other="6D")},
        ),
    ],
)

DRAW_THREE = Lesson(
    slug="draw-three",
    title=gettext_noop("Drawing three"),
    emblem=("4S", "JD", "8H"),
    themes=[PuzzleTheme.MISSED_MOVE],
    exercises=[
        _in_draw_3(
            board=position("0, 0, 0 9S, 0, 2 7C", stock="QD 4S JC 2H KD 8H"),
            task=[Teaches.THREES.of()],
            solution=line("D D 8H>3 7C>3"),
            is_guided=True,
        ),
        _in_draw_3(
            board=position("0, 0, 0 QH, 0, 2 TD", stock="6C JS AH 3D 8S 5C"),
            task=[Teaches.UNDERNEATH.of(card="AH", other="JS")],
            solution=line("D AH>F JS>3 TD>3"),
        ),
        _in_draw_3(
            board=position("0, 0, 0 6S, 0, 2 4C", waste="TC 5H", stock="QS 9D 8C"),
            task=[Teaches.LAST_CALL.of(card="5H")],
            stock_row=StockRow.PLAIN,
            solution=line("5H>3 4C>3"),
            traps={"D": _harm(Harm.BURIES, card="5H")},
            is_guided=True,
        ),
        _in_draw_3(
            board=position(
                "0 JC, 1 3D, 2 6H, 1 KS, 3 8D, 2 3H, 1 6D", waste="4H TH", stock="7D 5D 9S 2D"
            ),
            task=[Teaches.REAL_DRAWS.of()],
            stock_row=StockRow.PLAIN,
            solution=line("TH>1 D 9S>1 8D>1"),
            praise=[_moral(PuzzleTheme.MISSED_MOVE)],
            traps={"D": _harm(Harm.BURIES, card="TH")},
        ),
    ],
)

COUNTING = Lesson(
    slug="counting",
    title=gettext_noop("Counting the stock"),
    emblem=("AC", "2D", "3S"),
    themes=[PuzzleTheme.STOCK_ORDER],
    exercises=[
        _in_draw_3(
            board=position("0, 0, 0 9S, 0, 2 7C", stock="QD 4S AC 8H JC 3D"),
            task=[Teaches.SHIFT.of(card="AC", other="8H")],
            solution=line("D AC>F D D D 8H>3 7C>3"),
            is_guided=True,
        ),
        _in_draw_3(
            board=position("0, 0, 0 JS, 0, 2 8D", stock="QC 4S AH 5D 6C 9C 3S 6S TD"),
            task=[Teaches.IN_STEP.of(card="AH", other="9C")],
            solution=line("D D D TD>3 D D D 9C>3 8D>3"),
            traps={"AH>F": _harm(Harm.NOT_UP_AGAIN, card="AH", other="9C")},
            is_guided=True,
        ),
        _in_draw_3(
            board=position(
                "0 7D, 1 QS, 2 TC, 3 5H, 1 QC, 2 3D, 1 QD", stock="KC 8H 9D 6S 4D 8D JS 3H 9H"
            ),
            solution=line("D 9D>3 D D D D 6S>1 5H>1"),
            praise=[_moral(PuzzleTheme.STOCK_ORDER)],
            traps={"9H>3": Teaches.TOO_LATE.of(card="9H", other="6S")},
        ),
        _in_draw_3(
            board=position(
                "0 QH, 1 5S, 2 8C, 3 TD, 1 5C, 2 8S, 1 3C",
                stock="6S 9H AD KH 6C 7H 3S JC 9D KD",
            ),
            task=[Teaches.COUNT.of()],
            solution=line("D AD>F D 7H>3 D D D D D JC>1 TD>1"),
            praise=[Teaches.TWO_PLACES.of(card="JC")],
            stock_row=StockRow.PLAIN,
        ),
    ],
)

"""A line becomes a plan and a reason. These tests give the line, so no search is run."""

import json

import pytest
from django.utils.translation import gettext, ngettext, override

from games.engine import Rules, Scoring, Sight, State, numbered, parse_deck, parse_move
from games.engine.errors import Phrase
from games.solver.coach.wording.lines import trimmed
from games.solver.coach.wording.reasons import explain
from tests.decks import EASY, EASY_WIN, FAR_EIGHT, HOPELESS, arranged
from tests.engine.boards import play, position
from tests.solver.claims import check_advice

VEGAS = {"scoring": Scoring.VEGAS, "max_recycles": 0}
UNSEEN = "2H 2D 3C 3H"


def moves(text):
    return tuple(map(parse_move, text.split()))


def dealt(deck, played="", **options):
    return play(State.start(parse_deck(deck), Rules(**options)), played)


def board(*columns, **rest):
    """Any columns that are not given hold a card that takes no part."""
    idle = ["AS | KS", "AH | KC", "AD | 2S", "AC | 2C", "QH | 4S", "QD | 4C"]
    return position(*columns, *idle[: 7 - len(columns)], **{"unseen": UNSEEN, **rest})


def far_eight(recycles, **options):
    """Having gone through the stock, so that the next draw is a recycle."""
    return dealt(FAR_EIGHT, "D " * (24 + 25 * recycles), **options)


TO_THE_EIGHT = "D D D D D D 8D>1 7C>1"
EIGHT = "Draw 5 times, then move 8♦ onto 9♣. That makes a place for 7♣."

# The position, the line, the plan (None if it is the whole line), and the reason.
CASES = {
    "a place": (
        board("9C", "2H | 7C", waste="8D"),
        "8D>1 7C>1",
        None,
        "Move 8♦ onto 9♣. That makes a place for 7♣.",
    ),
    "a twin was there all along": (
        board("9C", "2H | 7C", "8H", waste="8D"),
        "8D>1 7C>1",
        "7C>3",
        "Move 7♣ onto 8♥. That turns over a card.",
    ),
    "the first move is not put off for a longer way": (
        board("9C", "2H | 6D", "8H", "7C", "2D | KD", waste="8D"),
        "8D>1 7C>3 KD>4",
        "8D>1",
        "Move 8♦ onto 9♣. That scores 5 points.",
    ),
    "a move that can wait": (
        board("9C", "2H | 6D", "8H", "7C", "2D | KD", waste="8D"),
        "7C>3 8D>1 KD>4",
        "7C>3 KD>4",
        "Move 7♣ onto 8♥. That empties a column for K♦.",
    ),
    "a column was empty all along": (
        board("9C", "8D", "2H | KD", ""),
        "8D>1 KD>2",
        "KD>4",
        "Move K♦ to an empty column. That turns over a card.",
    ),
    "two Kings need a column each": (
        board("9C", "8D", "2H | JD", "", "2D | 6H", waste="QC KH KD"),
        "8D>1 KD>4 KH>2 QC>2 JD>2",
        "8D>1",
        "Move 8♦ onto 9♣. Then K♦ and K♥ each have a place.",
    ),
    "a longer way": (
        board("9C", "2H | 6H", waste="7C 8D"),
        "8D>1 7C>1 6H>1",
        None,
        "Move 8♦ onto 9♣. That makes a place for 7♣. The aim is the card under 6♥.",
    ),
    "home in turn": (
        board("9D", "2H | TD", home="8D"),
        "9D>F TD>F",
        None,
        "Move 9♦ to its foundation. That lets 10♦ go home.",
    ),
    "a safe card first": (
        dealt(arranged("AH", "9S", "9C", "JS", "JC", "KS", "KC", stock="5D")),
        "AH>F D",
        "AH>F",
        "Move A♥ to its foundation. No card will need to lie on it.",
    ),
    "a card that passes": (
        board("9C", "2H | 7C", "6S", stock="5H JS 8D"),
        "D 5H>3 D D 8D>1 7C>1",
        "D 5H>3",
        "Draw once, then move 5♥ onto 6♠. It is on the way to 8♦.",
    ),
    "a card that saves a recycle": (
        board("9C", "2H | 7C", "6S", waste="8D 5H", recycles=1),
        "5H>3 8D>1 7C>1",
        "5H>3",
        "Move 5♥ onto 6♠. That gets you to 8♦ without a recycle.",
    ),
    "a card that changes the order": (
        board("9C", "2H | 7C", "6S", waste="JS JC 5H", stock="8D TS TC", draw=3),
        "5H>3 D D D 8D>1 7C>1",
        None,
        "Move 5♥ onto 6♠. That changes the draws, so that 8♦ comes up. "
        "The aim is the card under 7♣. This takes a recycle, which is free.",
    ),
    "the last pass": (
        board("9C", waste="8D", stock="3C", **VEGAS),
        "8D>1 D",
        "8D>1",
        "Move 8♦ onto 9♣. You cannot go through the stock again.",
    ),
    "only a card that goes home earns": (
        board("9C", waste="8D", **VEGAS),
        "8D>1",
        None,
        "Move 8♦ onto 9♣. That leaves one card fewer to draw through.",
    ),
    "a free recycle": (
        far_eight(0),
        TO_THE_EIGHT,
        None,
        f"{EIGHT} This takes a recycle, which is free.",
    ),
    "a paid recycle": (
        far_eight(1),
        TO_THE_EIGHT,
        None,
        f"{EIGHT} This takes a recycle, which costs 100 points.",
    ),
    "a limited recycle": (
        far_eight(0, max_recycles=2),
        TO_THE_EIGHT,
        None,
        f"{EIGHT} This takes one of the 2 recycles that you have left.",
    ),
    "the last recycle": (
        far_eight(1, max_recycles=2),
        TO_THE_EIGHT,
        None,
        f"{EIGHT} This takes your last recycle. That costs 100 points.",
    ),
    "a look": (
        dealt(FAR_EIGHT, "D"),
        "D",
        None,
        "Draw: 23 cards in the stock are still unseen. "
        "Look out for a red 3, to make a place for 2♠.",
    ),
    "a look past a card": (
        board("9C", waste="8D", stock="3C", max_recycles=2),
        "D",
        None,
        "Leave 8♦, and draw on. No card in the columns could move onto it yet. "
        "Look out for a red 3, to make a place for 2♠. "
        "You have 2 recycles left.",
    ),
    "a look past the twin of the card that is wanted": (
        board("4C", waste="3D", stock="3C"),
        "D",
        None,
        "Leave 3♦, and draw on. The next recycle is free.",
    ),
    "a card that moves twice is not counted up to": (
        play(
            State.start(numbered(35), Rules(3)),
            "AC>F D D D AS>F 2S>F D D D D D D D D 9C>2 D D D D AH>F D 5D>3 2H>F",
        ),
        "4S>3 D D D D 3S>F 4S>F",
        None,
        "Move 4♠ onto 5♦. Otherwise you would draw past it. This takes a recycle, which is free.",
    ),
    "stuck": (dealt(HOPELESS, "D " * 24), "", None, "No useful moves are left."),
    "not worth a recycle": (
        board("9C", waste="8D JS", recycles=1),
        "",
        None,
        "The coach sees no way to turn over a card. 8♦ could still be played. "
        "This takes a recycle, which costs 100 points.",
    ),
    "a second card home": (
        dealt(EASY, "AC>F"),
        "2C>F",
        None,
        "Move 2♣ to its foundation. That turns over a card.",
    ),
    "the finish": (
        dealt(EASY, " ".join([*EASY_WIN[:-1], *"D" * 24])),
        "A",
        None,
        "Every card can go home from here.",
    ),
}


@pytest.mark.parametrize(("state", "line", "plan", "reason"), CASES.values(), ids=CASES)
def test_a_line_is_explained(state, line, plan, reason):
    advised, why = explain(moves(line), Sight.of(state))
    assert (advised, why.words()) == (moves(plan or line), reason)
    check_advice(state, advised, reason)


def test_deal_20_does_not_credit_a_five_with_freeing_a_queen():
    start = State.start(numbered(20), Rules())
    state = play(start, "AD>F 9D>1 JH>4 D 2D>F" + " D" * 13 + " AS>F D D D AC>F" + " D" * 7)
    plan, reason = explain(moves("D D D D 3D>F D D 5S>6 QC>5"), Sight.of(state))
    assert plan == moves("QC>5")
    assert reason.words().startswith("Move Q♣ onto K♥. That turns over a card")


def test_a_trimmed_line_keeps_what_cannot_wait():
    sight = Sight.of(board("9C", "2H | 7C", "6S", "TH", "JS", stock="5H JC 8D"))
    assert trimmed(moves("D 5H>3 TH>5 D D 8D>1 7C>1"), sight) == moves("D 5H>3 D D 8D>1 7C>1")


@pytest.mark.parametrize(
    ("language", "once", "twice"),
    [
        ("en", "Draw once, then", "Draw 2 times, then"),
        ("de", "Zieh einmal ", "Zieh 2-mal "),
        ("es", "Roba una vez ", "Roba 2 veces "),
        ("fr", "Piochez une fois,", "Piochez 2 fois,"),
        ("ja", "1回めくって", "2回めくって"),
    ],
)
def test_a_stored_reason_is_worded_with_the_right_plural(language, once, twice):
    for stock, line, start in (("8D", "D 8D>1", once), ("JS 8D", "D D 8D>1", twice)):
        _, reason = explain(moves(line), Sight.of(board("9C", stock=stock)))
        with override(language):
            words = Phrase(*json.loads(json.dumps(reason))).words(gettext, ngettext)
        assert words.startswith(start)


@pytest.mark.parametrize(
    ("plan", "words", "fault"),
    [
        ("8D>1 7C>1", "Move 8♦ onto 9♣.", "needless"),
        ("8D>1", "Move 8♦ onto 9♣. That makes a place for 7♣.", "False"),
        ("8D>1", "Draw once, then move 8♦ onto 9♣.", "False"),
        ("7C>3", "Move 7♣ onto 8♥. That scores 10 points.", "False"),
        ("7C>3", "Move 7♣ onto 8♥. That feels right.", "Unknown"),
        ("", "The coach sees no way to turn over a card.", "False"),
    ],
)
def test_the_checker_notices_bad_advice(plan, words, fault):
    with pytest.raises(AssertionError, match=fault):
        check_advice(board("9C", "2H | 7C", "8H", waste="8D"), moves(plan), words)

"""What other programs print around a deal, and their links."""

import csv
import io

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from games.engine import WRITERS, Numbering, deal, numbered, parse_deck, read_decks
from tests.engine.test_formats import DATA, SAVED, SECOND, decks, refusal

PILES, BOARD, CARDS = (
    (DATA / "printouts" / f"{name}.txt").read_text()
    for name in ("numbered-piles", "board-and-result", "deck")
)
DECK = tuple(CARDS.split())
RESULTS = [
    "Solved in 120 moves. Took 840 ms.",
    "Minimal solution in 99 moves. Took 12840 ms.\nDR2 W5 63 F6 NEW DR1 WS 47-3 F4 H2 \n",
    "Impossible. Max cards in foundation 7 at 31 moves. Took 15 ms.",
    "Unknown. Max cards in foundation 12 at 48 moves. Took 61000 ms.",
    "Impossible.",
    "Unknown.",
]


def printout(deck):
    board = deal(deck)
    columns = [f"{up[0]} " + "".join(f"-{c}" for c in down[::-1]) for down, up in board.tableau]
    piles = ["", *columns, " ".join(board.stock), "", "", "", ""]
    return "".join(f"{number:2}: {pile}\n" for number, pile in enumerate(piles))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("text", [PILES, BOARD], ids=["piles", "board"])
def test_each_printout_gives_its_deck_however_it_is_saved(text, saved):
    assert parse_deck(SAVED[saved](text)) == DECK


@pytest.mark.slow
@seed(1)
@given(st.lists(st.tuples(decks, st.sampled_from(RESULTS)), min_size=1, max_size=3), st.data())
def test_any_board_may_be_followed_by_a_result(runs, data):
    writers = st.sampled_from([printout, *WRITERS.values()])
    text = "\n".join(f"{data.draw(writers)(deck)}\n{result}" for deck, result in runs)
    assert read_decks(text) == [deck for deck, _ in runs]


@pytest.mark.parametrize(
    "text",
    [
        PILES.partition(" 9:")[0],
        PILES.partition("\n")[2],
        PILES.replace("-", " -"),
        PILES.replace("-", "\N{EN DASH}"),
        PILES.replace("TD", "10D"),
        PILES.replace("\n", ";;\n"),
        "".join(f'"{line}"\n' for line in PILES.splitlines()),
        f"```\n{PILES}\n{RESULTS[0]}\n```",
    ],
)
def test_numbered_piles_have_variants(text):
    assert parse_deck(text) == DECK


def test_the_replay_of_a_solution_is_no_further_deal():
    rule, later = "-" * 40, PILES.replace(" 0: ", " 0: AS").replace(" 8: AS", " 8:")
    steps = f"{rule}\nDraw 1 time and move AS from waste on to foundation\n\n{later}\n" * 2
    text = f"{PILES}\n{RESULTS[0]}\n{steps}{rule}\nDR1 WS F2\n\n{printout(SECOND)}"
    assert read_decks(text) == [DECK, SECOND]
    assert "is not a deal" in refusal(f"{PILES}\n{RESULTS[0]}\n{steps}{printout(SECOND)}")


def test_cards_after_a_result_are_not_taken_for_moves():
    deck = ("2C", *(card for card in DECK if card != "2C"))
    assert read_decks(BOARD + "\n".join(deck)) == [DECK, deck]


def test_a_printout_may_fill_a_cell():
    csv.writer(text := io.StringIO()).writerows([("deck", "n"), (PILES, 1), (BOARD, 2)])
    assert read_decks(text.getvalue()) == [DECK, DECK]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (PILES.replace(" 0: ", " 0: AS").replace(" 8: AS", " 8:"), "printout. It is a position in"),
        (PILES.replace(" 9: ", " 9: AS").replace(" 8: AS", " 8:"), "mid-game"),
        (PILES.replace("2S -9S", "2S 9S"), "mid-game"),
        (PILES.replace("2S -9S", "-9S 2S"), "top card first"),
        (PILES.replace("-", " "), "top card first"),
        (PILES.replace("KD", "KS"), "Repeated: KS. Missing: KD."),
        (PILES.replace(" 4:", " 14:"), "It needs piles 0 to 12"),
        (PILES.partition(" 8:")[0] + PILES, "It needs piles 0 to 12"),
        (f"{CARDS}Unknown. {CARDS}", "Line 2: A deck has each of the 52 cards once. Unknown: UNK"),
        (f"{CARDS}Solved in pysol-7", "Line 2"),
        (RESULTS[0], "The file held no deal."),
        ("https://greenfelt.net/freecell?game=7", "is not a deal"),
        ("https://greenfelt.net/klondike?game=7x", "is not a deal"),
        ("https://greenfelt.net/klondike?game=0", "Deal numbers run from 1"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_refusal_names_the_cause(text, says):
    assert says in refusal(text)


@pytest.mark.parametrize(
    "link",
    [
        "https://greenfelt.net/klondike?game=1492773577",
        "http://www.greenfelt.net/klondike3?game=1492773577#scores",
        "greenfelt.net/klondike/?x=1&game=1492773577&y=2",
        "<HTTPS://GreenFelt.net/klondike?game=1492773577>",
        "klondike?game=1492773577",
        'name,deck\nhard,"https://greenfelt.net/klondike?game=1492773577"',
    ],
)
def test_a_green_felt_link_gives_its_deal(link):
    assert parse_deck(link) == numbered(1492773577, Numbering.GREENFELT)

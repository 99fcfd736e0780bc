import csv
import io
import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from games.engine import (
    CARDS,
    WRITERS,
    MalformedError,
    Numbering,
    deal,
    format_deck,
    numbered,
    parse_deck,
    read_decks,
)

DATA = Path(__file__).parents[1] / "data"
SAMPLES = {path.name: path.read_text() for path in sorted((DATA / "formats").iterdir())}
FIRST, SECOND = BOTH = [tuple(line.split()) for line in SAMPLES["decks.txt"].splitlines()]
HELD = {
    name: {"first": [FIRST], "second": [SECOND]}.get(name.split(".")[0], BOTH) for name in SAMPLES
}
DECK, DIGITS, JSON, PYSOL = (write(FIRST) for write in WRITERS.values())
PILES = [[*down, *up] for down, up in deal(FIRST).tableau]
STOCK = list(deal(FIRST).stock)
TOP_FIRST = [pile[::-1] for pile in json.loads(JSON)["tableau piles"]]
SAVED = {
    "as it is": str,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "a byte-order mark": lambda text: f"\ufeff{text}",
    "lower case": str.lower,
    "upper case": str.upper,
    "title case": str.title,
    "blank rows": lambda text: "\n" + text.replace("\n", "\n \n"),
    "comments": lambda text: "# AS, {dealt}\n" + text.replace("\n", "\n# Talon: 5\n"),
    "indents": lambda text: "  " + text.replace("\n", " \n  "),
    "no last line end": str.strip,
}
decks = st.permutations(CARDS).map(tuple)


def refusal(text, read=read_decks):
    with pytest.raises(MalformedError) as error:
        read(text)
    return str(error.value)


def with_fields(**fields):
    return json.dumps(json.loads(JSON) | fields)


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_sample_gives_its_decks_however_it_is_saved(name, saved):
    assert read_decks(SAVED[saved](SAMPLES[name])) == HELD[name]


def test_each_format_is_written_as_its_own_program_does():
    assert f"\n{DIGITS}\n" in SAMPLES["digits.txt"]
    assert SAMPLES["boards.pysol.txt"].startswith(f"{PYSOL}\n\n")
    assert WRITERS["solvitaire"](SECOND) == SAMPLES["second.solvitaire.json"].strip()


@settings(max_examples=30)
@seed(1)
@given(st.permutations(list(SAMPLES)))
def test_one_file_may_mix_the_formats_in_any_order(names):
    text = "\n".join(SAMPLES[name] for name in names)
    assert read_decks(text) == [deck for name in names for deck in HELD[name]]


@seed(1)
@given(decks)
def test_any_deck_goes_out_to_each_format_and_back(deck):
    assert {name: parse_deck(write(deck)) for name, write in WRITERS.items()} == dict.fromkeys(
        WRITERS, deck
    )


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("header", [["#", " Deck ", "note"], ["DECK", "#", "note"], ["deck"]])
def test_a_table_may_have_a_title_and_any_format_in_its_cells(delimiter, quoting, header):
    cells = [DECK, DECK.replace(" ", ", "), DIGITS, JSON, PYSOL]
    rows = [{"#": f"#{n}", "deck": cell, "note": 'a "#"\n5, AS'} for n, cell in enumerate(cells)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(
        [["Deals as of 2026", "", ""], [], header, ["", "", ""]]
        + [[row[name.strip().lower()] for name in header] for row in rows]
    )
    assert read_decks(text.getvalue()) == [FIRST] * len(cells)


notes = st.sampled_from(
    ["deck", "#1 hard", "“a", "b”", '"', "AS", "Talon:", "{", "a\nb", "1;2,3", "甲\uff0c乙"]
)
rows = st.tuples(notes | st.text(st.characters(categories=["L", "N"])), decks, notes)


@seed(1)
@given(st.lists(rows, min_size=1, max_size=4), st.sampled_from(",;\t"), st.data())
def test_each_row_gives_its_deck_whatever_its_other_cells_say(rows, delimiter, data):
    written = [(a, data.draw(st.sampled_from([*WRITERS.values()]))(deck), b) for a, deck, b in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("name", "deck", "note"), *written])
    assert read_decks(text.getvalue()) == [deck for _, deck, _ in rows]


def test_our_own_table_of_deals_is_read():
    text = (DATA / "deals.tsv").read_text()
    assert read_decks(text) == [tuple(row.split("\t")[0].split()) for row in text.splitlines()[1:]]


@pytest.mark.parametrize(
    "text",
    [
        "Foundations: H-0 C-0 D-0 S-0\n"
        + PYSOL.replace("Talon:", "Talon: ==>").replace("\n", " <==\n", 1).replace("\n", "\n: "),
        PYSOL.replace("<", "").replace(">", ""),
        PYSOL.replace("TD", "10D").replace("\n", ";;\n"),
        PYSOL.replace(" ", ";"),
        with_fields(waste=[], foundation=[[], [], [], []], name="#1 {"),
        with_fields(foundations={"C": 0}),
        f"[\n{JSON}\n]",
        json.dumps({"id": "3f9c", "deck": DECK, "rules": {"draw": 1}}),
        f"```json\n// from a chat\n{JSON}\n```",
        f"{DIGITS} # the first",
        f'"{DIGITS}";;',
        f"{DIGITS[:80]}\n{DIGITS[80:]}",
        " ".join(DIGITS[at : at + 3] for at in range(0, 156, 3)),
        DECK.replace(" ", ";"),
        f"{DECK}.",
        "".join(FIRST).lower(),
        f"https://cards.example.org/deals/{''.join(FIRST)}/?draw=3&scoring=vegas",
        f'="{DIGITS}"',
        JSON.replace(' "', " “").replace('",', "”,"),
        f"{DECK} # the first, deck",
        f"Game: 3 card draw\nname,deck,note\nfirst,{DECK.replace(' ', ',')},none",
        f"name,deck\n{DECK.replace(' ', ',')}",
        json.dumps([FIRST[at : at + 8] for at in range(0, 52, 8)]),
        "\n".join(" ".join(FIRST[a:b]) for a, b in pairwise([0, 7, 13, 18, 22, 25, 27, 28, 52])),
        json.dumps([FIRST[at : at + 4] for at in range(0, 52, 4)], indent=1),
    ],
)
def test_the_formats_have_variants(text):
    assert parse_deck(text) == FIRST


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([PILES, STOCK])[1:-1],
        json.dumps([STOCK, *PILES], indent=2),
        json.dumps([*PILES[::-1], STOCK]),
        json.dumps([[], PILES[1] + PILES[0], *PILES[2:], STOCK]),
        *(gap.join(map(" ".join, [*PILES, STOCK])) for gap in ("\n", ", ", ";", "\t", "\n\n")),
        "\n".join(map(",".join, [STOCK, *PILES])),
        "\n".join(map(" ".join, [STOCK, *PILES[::-1]])),
        "\n".join(map(" ".join, [*PILES[:-1], PILES[-1] + STOCK])),
        " ".join(map(",".join, [*PILES, STOCK])),
    ],
)
def test_bare_piles_are_never_read_as_a_flat_deck(text):
    assert "looks like seven piles and a stock" in refusal(text, parse_deck)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "The file held no deal."),
        ("# none\n\nname,deck\n,\n", "The file held no deal."),
        (f"{DECK[3:]}\n{DECK}", "Line 1: A deck has each of the 52 cards once. Missing: KD."),
        (f"{DECK[3:]}\n{DIGITS}", "once. Missing: KD."),
        ("AC 2C", "Missing: 3C, 4C, 5C, 6C, 7C, 8C, 9C, TC and 42 more."),
        (f"{DECK}\n{DIGITS[1:]}\n{DIGITS}", "Line 2: This looks like Klondike-Solver's digits. A"),
        (DIGITS + "0", "156 digits, and this has 157."),
        (
            DIGITS.replace("132", "135", 1),
            "digits. A deck has each of the 52 cards once. Unknown: 135",
        ),
        ("1.32094E+155", "rounded by a spreadsheet"),
        ("Game: 37547", "needs that program's own generator"),
        ("Game: 37547\ndeck\n" + DECK, "needs that program's own generator"),
        ("37547", "a deal's number. Say whose it is"),
        ("pysol-0", "Deal numbers run from 1"),
        ("".join(FIRST)[:-2], "Missing: 9C."),
        (f"Deal: {DIGITS}", "digits. Unknown: DEAL:."),
        ('{"account": {}, "games": []}', 'neither "tableau piles" nor a "deck"'),
        (JSON[:-9], "Solvitaire's JSON. It is cut short"),
        (JSON.replace('"KD"', "'KD'"), "not valid JSON near “s\": [['KD'],”"),
        ('{"a":' * 5000, "not valid JSON"),
        (with_fields(stock=None), 'It needs "tableau piles"'),
        (with_fields(stock=[7]), 'It needs "tableau piles"'),
        (JSON.replace("KD", "KS"), "JSON. A deck has each of the 52 cards once. Repeated: KS."),
        (with_fields(waste=["AS"], stock=STOCK[1:]), "JSON. It is a position in mid-game"),
        (with_fields(foundation=[["AS"], []], stock=STOCK[1:]), "mid-game"),
        (JSON.replace("2h", "2H"), "mid-game"),
        (f"Foundations: H-A C-0 D-0 S-0\n{PYSOL}", "PySol board. It is a position in mid-game"),
        (PYSOL.replace("AS ", "AS ==> "), "mid-game"),
        (PYSOL.replace("AS ", ""), "mid-game"),
        (PYSOL.replace("<9S> 2S", "2S <9S>"), "A pile ends with a face-down card."),
        (with_fields(**{"tableau piles": TOP_FIRST}), "A pile ends with a face-down card."),
        (f'name,deck\n"hard,{DECK}\n"easy,{DECK}', "a quotation mark is not closed"),
        (f'name,deck\n",{DIGITS}\n",{DECK}', "a quotation mark is not closed"),
        (PYSOL.replace("<2H>", "2H"), "mid-game"),
        (PYSOL.replace("\nKD", "\n:").replace("2S", "2S KD"), "mid-game"),
        (PYSOL.replace("<9S> ", ""), "board. A deck has each of the 52 cards once. Missing: 9S."),
        (PYSOL.replace("\nKD", "") + f"\n{PYSOL}", "once. Missing: KD."),
        (PYSOL.splitlines()[0], 'It needs "Talon:"'),
        (
            f"name,cards\nfirst,{DECK}",
            'Line 1: This looks like CSV, but no header names a column "deck"',
        ),
        (f"name,deck\nfirst,\nsecond,{DECK}", "Line 2: The deck is empty."),
        (
            f'deck,note\n{DECK},"one\n{DECK},two',
            "Line 2: This looks like CSV, but a quotation mark",
        ),
        (f"My best deals\n{DECK}", "Line 1: “My best deal…” is not a deal."),
    ],
    ids=lambda value: value[-24:],
)
def test_a_refusal_names_the_format_and_the_cause(text, says):
    assert says in refusal(text)


def test_a_game_takes_one_deal():
    assert refusal(SAMPLES["digits.txt"], parse_deck) == "That is 2 deals. Give one at a time."


SPLINTERS = [
    "deck",
    "Talon:",
    "Foundations:",
    "==>",
    "<==",
    '"stock"',
    "Game: 1",
    "pysol-",
    "http://a/deals/",
    "10",
    "\ud800",
]
SPLINTERS += list('{}[]<>",;:#\\\t\n\r\x000AKSh ')
edits = st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(SPLINTERS) | st.text())


@pytest.mark.slow
@settings(max_examples=400)
@seed(1)
@given(st.sampled_from(["", *SAMPLES.values()]), st.lists(edits, min_size=1, max_size=6))
def test_a_mangled_file_gives_whole_decks_or_a_short_refusal(text, edits):
    for place, cut, splinter in edits:
        at = int(place * len(text))
        text = text[:at] + splinter + text[at + cut :]
    try:
        found = read_decks(text)
    except MalformedError as error:
        message = str(error)
    else:
        assert {frozenset(deck) for deck in found} == {frozenset(CARDS)}
        assert {len(deck) for deck in found} == {52}
        return
    assert len(message) < 350
    assert message.encode()


NUMBERED = [
    (
        "pysol",
        1,
        "QH 7H 5D JC 9H 2D JD TS 9S KC KD 5H 7C 5C KH QC AD 5S 4C KS 2S 3H 3C QD 9D AH "
        "JS AS 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H",
    ),
    (
        "pysol",
        32001,
        "2C 6S 5S 8H JD AC 4C QC 7H 4S JC KH 6D TS 3D 2D JH TC QD 2H 7S JS 4H 8S TD 3C "
        "9C AS TH 8D 2S AH 9D KD 9S 5C QH 5D 5H QS 6C 7D AD 6H 3H KS 4D KC 3S 8C 9H 7C",
    ),
    (
        "pysol",
        45304189071689859072,
        "3D 8S KH QS AC 5C 9D QD 5S 4S 2D 8H 3S JC TH JH 4D KS 8C KD 2C AH 9C 4H 3H QH "
        "8D AS JS JD 6D 6C AD 4C TS 7D 9S 5D 9H 6H 7C TD 3C QC 2H TC 5H 7S 7H 2S KC 6S",
    ),
    (
        "greenfelt",
        1492773577,
        "8C 8H TC 8S 9S JH AH 8D TD 7C 5D 3H 2C 7S KD KH 7D AD 4C QC AC TS KS 2S 9C TH "
        "JD 6C AS 6D JC 5S 5H 5C 6H JS 9H 6S 4S 3D QS KC 2D 2H 4H 3C QH 3S 4D 9D QD 7H",
    ),
    (
        "pysol",
        32000,
        "QS 3H 6D 8D JS 4D 7S 5H 2C 3C JC TH 3D 7D 9C AC 9D 5S 6H 6S 4H 2S QD 9S 8S KD "
        "TS 9H AD QH TC 4C AH JD 4S JH TD 3S 7H 8C 6C 2H 2D 5D KS QC KH 5C 7C 8H KC AS",
    ),
]


@pytest.mark.parametrize(("numbering", "number", "deck"), NUMBERED)
def test_other_programs_numbers_give_their_decks(numbering, number, deck):
    assert format_deck(numbered(number, Numbering(numbering))) == deck
    named = f"{numbering.upper()}-{number}\nhttp://localhost:8000/deals/{numbering}-{number}/"
    assert read_decks(named) == [parse_deck(deck)] * 2


@pytest.mark.parametrize(("numbering", "last"), [("pysol", 10**20), ("greenfelt", 2**32 - 1)])
def test_their_numbers_have_a_range(numbering, last):
    assert sorted(numbered(last, Numbering(numbering))) == sorted(CARDS)
    for number in (0, last + 1):
        with pytest.raises(MalformedError, match=f"from 1 to {last}"):
            numbered(number, Numbering(numbering))

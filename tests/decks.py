"""Decks arranged to bring about a position."""

from games.engine import CARDS, format_deck, numbered


def arranged(*columns, stock=""):
    """A deck whose columns end, and whose stock starts, with the given cards."""
    columns = [column.split() for column in columns] + [[]] * (7 - len(columns))
    named = [card for column in columns for card in column] + stock.split()
    assert len(named) == len(set(named))
    spare = [card for card in CARDS if card not in named]
    full = [
        [spare.pop(0) for _ in range(size - len(column))] + column
        for size, column in enumerate(columns, 1)
    ]
    rows = [column[row] for row in range(7) for column in full[row:]]
    return format_deck((*rows, *stock.split(), *spare))


# An Ace to send home, a 7 that fits on two 8s, a run to build, and a Jack with nowhere to go.
OPENING = arranged("AH", "7H", "8S", "8C", "6S", "JD", "9D", stock="5D 2H KS")

# The stock builds the longest column there can be on the King: six cards down and thirteen up.
LONG_RUN = "QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
LONG_COLUMN = arranged("3C", "5C", "7C", "9C", "JC", "KC", "KS", stock=LONG_RUN)

# The Aces and every card that the seven on show could take or go on lie face down.
HOPELESS = arranged(
    "2C",
    "AC 2S",
    "AD AH 4C",
    "AS 3D 3H 4S",
    "5D 5H 7D 7H 6C",
    "KD KH QD QH 8D 6S",
    "8H 9D 9H JD JH TD KS",
)

# Of all the stock only the fifth card can be played, the 8 of diamonds. The 7 of clubs goes on it.
FAR_EIGHT = arranged(
    "9C",
    "AC 7C",
    "AD AH 2C",
    "AS 8H 6D 2S",
    "6H 3D 3H QD 4C",
    "QH 7S 4S",
    "KS",
    stock="5D JS TH 5S 8D",
)

# Every card can go straight home, from the columns and then from the stock in either draw.
EASY = arranged(
    "AC",
    "3C 2C",
    "6C 5C 4C",
    "TC 9C 8C 7C",
    "2D AD KC QC JC",
    "8D 7D 6D 5D 4D 3D",
    "2H AH KD QD JD TD 9D",
    stock=" ".join(CARDS[first + offset] for first in range(28, 52, 3) for offset in (2, 1, 0)),
)
EASY_WIN = [f"{card}>F" for card in CARDS[:27]] + ["A"]

# With no recycle, the Ace of clubs must be played when it is drawn: nothing else can ever move.
TRAP = arranged(
    "2C",
    "AD 3C",
    "3D 2D 4C",
    "6D 5D 4D 5C",
    "2H AH 8D 7D 6C",
    "7H 6H 5H 4H 3H 7C",
    "KC QC JC TC 9C 8H 8C",
    stock="AC KS",
)

# In draw 3, after a look at the whole stock: the Jack from the waste takes the only place that the
# Jack of diamonds could have used, and halves the chance. The coach plays 4C>3.
BLUNDER = format_deck(numbered(249))
BLUNDERED = [*"D" * 8, "JC>7"]

# One of the offline supply, and a win that scores 700 in draw 1.
OFFLINE_NUMBER = 100090
_OFFLINE_LINE = """
    7H>5 D D JD>2 6C>5 D D D D 9H>7 D D AD>F D AS>F D D D D D D D JS>1 TH>1 D D D TC>2 JH>4 D AC>F
    TS>4 D AH>F QC>7 D 6D>2 5S>2 7S>3 9D>7 D 2D>F D D D D D D D D 3C>6 D D 2C>F 3C>F 8S>4 KD>2 JC>5
    3D>F 4C>F 5D>4 QD>7 4D>F 9S>1 8H>1 2H>F 2S>F D D 3S>F 5D>F KH>3 QS>3 3H>F 4H>F 5H>F 5C>F 6C>F
    7C>F 8C>F 9C>F A
"""
OFFLINE_WIN = _OFFLINE_LINE.split()

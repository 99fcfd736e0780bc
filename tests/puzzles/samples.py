"""Small puzzles whose answers a test can spell out. They are not in the catalogue."""

from games.puzzles.rules.catalogue import read_puzzle

# 3D>1 comes up on the second draw, and makes a place for 2C. AD>F is legal, and wastes a move.
TURN = read_puzzle(
    "turn1 | turn | 3 | any | 0 0 1 0 | 0 4S, 1 5C, 2 2C, 3 QS, 4 QC, 5 6S, 5 QH | "
    "| 8H 7C AD 4D TC 3D 2H 9C 8D 2S JH 4C 3S 7H KD AS 6C KS 2D 5S 9D TS QD TD "
    "| D D 3D>1 2C>1 | stock_order | 800"
)
# The last pass. 7H lies on 4H, and once it is on a black 8 every card can go home.
ENDING = read_puzzle(
    "win01 | win | 1 | 0 | 7 7 3 7 "
    "| 0 KS QH JC TH 9C 8H, 0 KH QS JD TC 9D 8S, 0 KD QC JH TS 9H 8C, 0 KC QD JS TD 9S 8D, 0, 0, 0 "
    "| 4H 7H | 5H 6H | 7H>2 A | ending | 900"
)

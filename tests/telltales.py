"""What a passing boss must not see. It is kept apart from the glossary, which it checks."""

import re

_WORDS = """
    klondike solitaire patience games? play(s|ed|ing|ers?)? replay(s|ed)? cards? decks? felt vegas
    (mis)?deal(s|t|ing)? shuffl\\w+ draw(s|n)? stock waste foundations? tableau piles? recycl\\w+
    aces? jacks? queens? kings? suits? spades hearts diamonds of.clubs face.(up|down) the.table
    wins? won(?!['\N{RIGHT SINGLE QUOTATION MARK}]t) winn\\w+ unwinnable lost los(e|es|ers?) beats?
    resign\\w* scor(e|es|ed|ing) points pts streaks? (un)?rank(s|ed|ing)? leaderboards? hints?
    dail(y|ies) challeng\\w+ rac(e|es|ed|ing|ers?) rematch\\w* rivals? opponents? bots? lobby
    ladder tournaments? leagues? standings podium solvitaire pysol(fc)? lonelybot
    troph(y|ies) medals? puzzles?
"""
SYMBOLS = "[♣♦♥♠⬜\U0001f000-\U0001faff]"
TELLTALE = re.compile(rf"\b(?:{'|'.join(_WORDS.split())})\b|{SYMBOLS}", re.IGNORECASE)


def telltales(text):
    return [found[0] for found in TELLTALE.finditer(text)]

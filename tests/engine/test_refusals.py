import pickle

import pytest

from games.engine import (
    IllegalMoveError,
    MalformedError,
    Reason,
    Rules,
    State,
    parse_deck,
    parse_move,
)
from tests.decks import OPENING


def test_a_refusal_carries_its_reason_and_parameters():
    with pytest.raises(IllegalMoveError) as refused:
        State.start(parse_deck(OPENING), Rules()).play(parse_move("JD>3"))
    for error in (refused.value, pickle.loads(pickle.dumps(refused.value))):
        assert (error.reason, error.params) == (Reason.DOES_NOT_FIT, {"card": "J♦", "target": "8♠"})
        assert str(error) == "J♦ does not go on 8♠."


def test_each_sentence_is_translated_whole_and_what_was_typed_stays_text():
    with pytest.raises(MalformedError) as refused:
        parse_deck(OPENING.replace("AH", "") + " {0}")
    assert refused.value.words(lambda sentence: f"<{sentence}>") == (
        "<A deck has each of the 52 cards once. <Unknown: {0}.> <Missing: AH.>>"
    )

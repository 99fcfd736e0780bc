from games.engine import IllegalMoveError


def test_an_error_may_be_given_any_text():
    assert str(IllegalMoveError("100% {wrong}")) == "100% {wrong}"

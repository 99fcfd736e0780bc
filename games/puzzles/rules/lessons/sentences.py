"""The lessons' own sentences. A member's value is its English, and its message id."""

from enum import StrEnum

from games.engine import Card
from games.engine.cards import show
from games.engine.errors import Phrase, gettext_noop


class Teaches(StrEnum):
    ON_YOUR_OWN = gettext_noop("Now try one without help.")

    # The foundations.
    HOME = gettext_noop("You win by moving every card home, to the four foundations.")
    ACE_FIRST = gettext_noop("Each starts with an Ace (A). Tap a card to move it, or drag it.")
    ONE_SUIT = gettext_noop("A foundation takes one suit, in order: Ace, 2, 3 and so on.")
    SEND_ALL = gettext_noop("Send all these cards home.")
    COURT = gettext_noop("After the 10 come the Jack (J), the Queen (Q) and the King (K).")
    WON = gettext_noop("All 52 cards are home. That is how a game is won.")

    # The columns.
    BUILD = gettext_noop(
        "The other cards wait in seven columns. "
        "There a card goes on the next higher one of the other colour."
    )
    FIND_FIT = gettext_noop("Move the card that fits on {card}.")
    FITS = gettext_noop("{card} is one lower than {other}, and of the other colour.")
    BUILD_ALL = gettext_noop("Put these cards in one column, starting from {card}.")
    ALTERNATE = gettext_noop("Columns go down in order, with red and black in turn.")

    # Face-down cards.
    FACE_DOWN = gettext_noop("A face-down card turns over as soon as you uncover it.")
    FIND_MOVE = gettext_noop("Look for a card that can go home, or onto another column.")
    PREPARE = gettext_noop("Sometimes one move has to prepare another.")
    TURN_FIRST = gettext_noop("When you have a choice of moves, turn over a card first.")

    # Runs.
    RUN = gettext_noop("Cards that lie in order form a run, and move together.")
    LIFT_RUN = gettext_noop("Move {card} onto {other}, and the rest of its run goes too.")
    FIND_RUN = gettext_noop("Only the highest card of a run has to fit.")
    SPLIT = gettext_noop("You can also move part of a run. Here {card} is ready to go home.")

    # Empty columns.
    KINGS_ONLY = gettext_noop("Only a King may fill an empty column.")
    NO_GAP = gettext_noop("{card} needs an empty column, and there is none yet.")

    # The stock.
    STOCK = gettext_noop("The rest of the deck lies face down in the stock. Tap it to draw a card.")
    DRAW_HOME = gettext_noop("Draw a card, and send it home.")
    WASTE = gettext_noop("Cards that you draw pile up on the waste. You can play only the top one.")
    DRAW_FOR = gettext_noop("Draw until you find a place for {card}.")
    FREE_DRAWS = gettext_noop("Draws do not count as moves.")
    RECYCLE = gettext_noop("When the stock is empty, tap its place to go through it again.")
    ALL_RULES = gettext_noop("Now use all that you have learnt.")

    # Twins.
    TWINS = gettext_noop(
        "{card} and {other} are twins: they have the same number and colour, "
        "so they fit the same place."
    )
    CHOOSE_TWIN = gettext_noop("Give it to the one that lies on a face-down card.")
    STRANDS = gettext_noop("{card} takes the only place to which {other} could move.")
    BOTH_TURN = gettext_noop("{card} and {other} would each turn over a card.")
    CHOOSE_BETTER = gettext_noop("Choose which card to turn over.")
    DEEPEST = gettext_noop("Start with the column that hides the most cards.")
    SHALLOWER = gettext_noop("{other} has more cards under it than {card}.")
    DEEPEST_PAYS = gettext_noop(
        "When we tested this habit with a simple program, it won {after} games in 100 instead of "
        "{before}."
    )

    # Going home.
    NEEDED = gettext_noop("{card} could go home, but {other} needs it first.")
    LOW_CARDS = gettext_noop("An Ace or a 2 in a column is always safe to send home.")
    TAKE_BACK = gettext_noop(
        "A card can come back from its foundation, if it has a place. {other} needs {card}."
    )

    # Kings.
    ROW = gettext_noop("The row of small cards shows the whole stock. Tap one to draw to it.")
    NO_KING = gettext_noop(
        "{card} could empty its column, but no King is ready. "
        "{other} makes better use of the place."
    )
    KING_READY = gettext_noop("This time a King was ready.")
    TWO_KINGS = gettext_noop("Two Kings want one empty column. Take the one that {card} fits on.")

    # Patience.
    CAN_WAIT = gettext_noop(
        "{card} fits, but it would uncover nothing, and it can wait in the stock. {other} needs "
        "that place."
    )
    KEEP_CLEAR = gettext_noop(
        "{card} fits on {other}, but would be in its way: {other} is nearly ready to go home."
    )

    # Draw 3.
    THREES = gettext_noop(
        "In draw 3, each draw turns three cards, and you can play only the top one. "
        "The cards that come up are marked."
    )
    UNDERNEATH = gettext_noop("{other} lies just under {card}. Play {card}, and {other} is on top.")
    LAST_CALL = gettext_noop(
        "{card} is on top now, but it will not come up on the next pass. Play it before you draw."
    )
    REAL_DRAWS = gettext_noop("As in a game, there are no marks, and a draw can lose you a card.")

    # Counting.
    SHIFT = gettext_noop(
        "Take a card out, and on the next pass each later card comes one place sooner. "
        "Take {card} to bring up {other}."
    )
    IN_STEP = gettext_noop(
        "{other} comes up as things are. Leave {card}, or {other} will be out of step when needed."
    )
    COUNT = gettext_noop(
        "No marks this time. Count in threes from the start of the row, and draw from the stock."
    )
    TWO_PLACES = gettext_noop("{card} was two places late, so two earlier cards had to go.")
    TOO_LATE = gettext_noop("{card} lies after {other}, so taking it does not bring {other} up.")

    def of(self, **params: Card | int) -> Phrase:
        return Phrase(self, {k: show(v) if isinstance(v, str) else v for k, v in params.items()})

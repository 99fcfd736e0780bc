"""Double Solitaire, written from docs/rules.md and docs/together.md. It imports nothing of the
site's, and prefers the obvious way to the quick one."""

from functools import cached_property

RANKS, SUITS = "A23456789TJQK", "CDHS"
DECK = [rank + suit for suit in SUITS for rank in RANKS]


def rank(card):
    return RANKS.index(card[0]) + 1


def takes(column, card):
    if not column:
        return rank(card) == 13
    return rank(column[-1]) == rank(card) + 1 and (column[-1][1] in "DH") != (card[1] in "DH")


class Hand:
    """One player's own cards. The last of each list is on top."""

    def __init__(self, deck, draw):
        self.stock, self.waste, self.draw = deck[::-1], [], draw
        self.down = [[] for _ in range(7)]
        for row in range(7):
            for column in self.down[row:]:
                column.append(self.stock.pop())
        self.up = [[column.pop()] for column in self.down]
        self.shown = {column[0] for column in self.up}  # every card that has been face up
        self.log = []

    @property
    def cards(self):
        return [card for part in (self.stock, self.waste, *self.down, *self.up) for card in part]

    @property
    def is_playing(self):
        return bool(self.cards) and "R" not in self.log

    def moves(self, wanted):
        uncovered = [part[-1] for part in (self.waste, *self.up) if part]
        movable = self.waste[-1:] + [card for column in self.up for card in column]
        return [
            *(f"{card}>F" for card in uncovered if card in wanted),
            *(
                f"{card}>{n}"
                for n, up in enumerate(self.up, 1)
                for card in movable
                if takes(up, card)
            ),
            *(["D"] if self.stock or self.waste else []),
        ]

    def play(self, move):
        self.log.append(move)
        if move == "D":
            self.stock, self.waste = self._after_a_draw(self.stock, self.waste)
        elif move != "R":
            card, place = move.split(">")
            source = next(part for part in (self.waste, *self.up) if card in part)
            run = source[source.index(card) :]
            del source[-len(run) :]
            if place != "F":
                self.up[int(place) - 1] += run
        for down, up in zip(self.down, self.up, strict=True):
            if down and not up:
                up.append(down.pop())
        self.shown.update(self.waste, *self.up)
        vars(self).pop("awaited", None)

    def _after_a_draw(self, stock, waste):
        if not stock:
            return waste[::-1], []
        return stock[: -self.draw], waste + stock[-self.draw :][::-1]

    @cached_property
    def awaited(self):
        """By trying every draw and every move between columns: the cards that can be uncovered,
        or None if a card can be turned, or a stock card shown or played."""
        if not self.shown.issuperset(self.stock):
            return None
        stock, waste, in_hand = self.stock, self.waste, set()
        for _ in range(2 * (len(stock) + len(waste) + 1)):
            in_hand.update(waste[-1:])
            stock, waste = self._after_a_draw(stock, waste)
        start = tuple(sorted(zip(map(bool, self.down), map(tuple, self.up), strict=True)))
        found, waiting = {start}, [start]
        while waiting:
            columns = waiting.pop()
            if any(covers and not up for covers, up in columns):
                return None
            if any(takes(up, card) for _, up in columns for card in in_hand):
                return None
            new = set(_rearranged(columns)) - found
            found |= new
            waiting += new
        return in_hand | {up[-1] for columns in found for _, up in columns if up}

    def board(self):
        """As the API shows it."""
        home = set(DECK).difference(self.cards)
        columns = zip(self.down, self.up, strict=True)
        return {
            "stock": len(self.stock),
            "waste_size": len(self.waste),
            "waste": self.waste[-3:],
            "foundations": {suit: sum(card[1] == suit for card in home) for suit in SUITS},
            "tableau": [{"down": len(down), "up": list(up)} for down, up in columns],
        }


def _rearranged(columns):
    """After each move of a run. A column is whether it has cards face down, and those face up."""
    for source, (covers, up) in enumerate(columns):
        for depth, card in enumerate(up):
            for target, (also_covers, onto) in enumerate(columns):
                if takes(onto, card):
                    after = list(columns)
                    after[source] = covers, up[:depth]
                    after[target] = also_covers, onto + up[depth:]
                    yield tuple(sorted(after))


class Referee:
    def __init__(self, decks, draw, is_team):
        self.hands, self.is_team = [Hand(deck, draw) for deck in decks], is_team
        self.piles = []  # each a list of (card, seat)

    @property
    def wanted(self):
        tops = (pile[-1][0] for pile in self.piles if len(pile) < 13)
        return {"A" + suit for suit in SUITS} | {RANKS[rank(top)] + top[1] for top in tops}

    @property
    def is_over(self):
        if not self.is_team and not all(hand.cards for hand in self.hands):
            return True
        return all(self.is_stuck(hand) or not hand.is_playing for hand in self.hands)

    def is_stuck(self, hand):
        return hand.is_playing and hand.awaited is not None and not hand.awaited & self.wanted

    def moves(self, seat):
        """All that it would accept, short of resigning."""
        hand = self.hands[seat]
        return hand.moves(self.wanted) if hand.is_playing and not self.is_over else []

    def play(self, seat, move):
        """Whether it accepts the move."""
        hand = self.hands[seat]
        may_resign = hand.is_playing and not self.is_over
        if not (may_resign if move == "R" else move in self.moves(seat)):
            return False
        hand.play(move)
        if move.endswith(">F"):
            self._pile_for(move[:2]).append((move[:2], seat))
        return True

    def _pile_for(self, card):
        if rank(card) == 1:
            self.piles.append([])
            return self.piles[-1]
        below = RANKS[rank(card) - 2] + card[1]
        return next(pile for pile in self.piles if pile[-1][0] == below)

    def shown_piles(self):
        """As the API shows them."""
        return {
            "piles": [pile[-1][0] for pile in self.piles],
            "pile_seats": [[seat for _, seat in pile] for pile in self.piles],
        }

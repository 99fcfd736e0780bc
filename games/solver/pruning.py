"""Move pruning: forced safe moves (dominances) and partial-order reduction (stubborn sets).

Each rule keeps the first move of some shortest win, and depends only on the position, never on the
path to it. So the rules are sound together, and with a transposition table.
"""

from games.solver.compiling import inlined
from games.solver.masks import (
    ACES,
    KINGS,
    after,
    before,
    both,
    children,
    either,
    lowest,
    opposite,
    parents,
    twins,
)
from games.solver.position import (
    HOME,
    Layout,
    Position,
    has_free_stock,
    legal_moves,
    next_home,
    place_in_stock,
    play,
    uncovered,
    with_a_place,
    within_reach,
)


@inlined
def safe_cards(home: int, allows_take_backs: bool) -> int:
    """The cards that are safe to send home, because no card will need to lie on them."""
    # Under any rules: its children can go home instead of onto it, and so can their children. That
    # is, the other colour's foundations are within two ranks of it, and its twin's within three.
    due = after(home) | ACES
    safe = (after(opposite(both(due))) | ACES) & (after(after(twins(due)) | ACES) | ACES)
    if not allows_take_backs:
        # Without take-backs it is enough that both children are home: they cannot come back.
        safe |= after(opposite(both(home)))
    return safe


@inlined
def forced_move(layout: Layout, position: Position) -> int:
    """A move home that never loses a win, so that no other need be tried; or 0 if there is none."""
    to_home, _ = legal_moves(layout, position, position.stock)
    cards = to_home & safe_cards(position.home, layout.allows_take_backs)
    while cards:
        card = lowest(cards)
        if not card & position.stock or _is_free_to_take(layout, position, card):
            return card | HOME
        cards ^= card
    return 0


@inlined
def after_forced_moves(layout: Layout, position: Position) -> Position:
    while True:
        move = forced_move(layout, position)
        if not move:
            return position
        position = play(layout, position, move)


@inlined
def _is_free_to_take(layout: Layout, position: Position, card: int) -> bool:
    """Whether this stock card can be played without putting another out of reach."""
    # Never in draw 3, where taking a card out changes which of the rest come to the top.
    if layout.draw != 1:
        return False
    # With a limit on recycles, only the top of the waste or of the stock: no card is skipped.
    ahead = place_in_stock(layout, position.stock, card) - position.waste
    return not layout.limits_recycles or 0 <= ahead <= 1


@inlined
def moves_worth_trying(layout: Layout, position: Position) -> tuple[int, int]:
    """The legal moves of a stubborn set, as (home, tableau) masks. Sound under any rules.

    A win must make progress: move a base, or play from a stock that is not free. The set starts
    with those moves and grows to a fixed point: a blocked move adds the moves that would enable
    it, and a legal move adds those that conflict with it. In any winning line, the earliest move
    from this set is legal now and can be played first, so the moves outside it can wait.
    """
    home, stock, _, bases, placed, _, _ = position
    up = bases | placed
    in_hand = within_reach(layout, position)
    open_home, open_tableau = legal_moves(layout, position, in_hand)
    may_home, may_tableau = _possible_before_progress(layout, position, in_hand)
    progress = bases if has_free_stock(layout) else bases | in_hand
    to_home, to_tableau = progress & may_home, progress & may_tableau
    due, buried = next_home(home), before(home)
    while True:
        # Enablers: a foundation is built, and taken back, in rank order.
        more_home = before(to_home & ~due)
        more_tableau = after(to_tableau & buried)
        # Enablers: if a move needs an uncovered card, bring one in or send its cover home.
        unplaceable = to_tableau & ~open_tableau & ~buried
        wanted = parents(unplaceable) | either(to_home & due & ~open_home)
        more_home |= placed & (children(wanted) | KINGS * (unplaceable & KINGS != 0))
        more_tableau |= wanted & ~up
        # Conflicts: other moves that use the same uncovered card or empty column.
        going_home, going_to_tableau = to_home & open_home, to_tableau & open_tableau
        used = parents(going_to_tableau) | either(going_home & up)
        more_home |= used & up
        more_tableau |= children(used) | KINGS * (going_to_tableau & KINGS != 0)
        # Conflicts: other moves that use the same foundation or the same stock card.
        more_home |= after(going_to_tableau & home) | going_to_tableau & stock
        more_tableau |= before(going_home) | going_home & stock

        more_home &= may_home & ~to_home
        more_tableau &= may_tableau & ~to_tableau
        if not more_home | more_tableau:
            return going_home, going_to_tableau
        to_home |= more_home
        to_tableau |= more_tableau


@inlined
def _possible_before_progress(layout: Layout, position: Position, in_hand: int) -> tuple[int, int]:
    """Over-approximates the moves (home, tableau) that can become legal before any progress."""
    home, _, _, bases, placed, _, _ = position
    # A safe card is never worth taking back: it would be forced home again. It stays safe, since
    # the cards that make it so are safe themselves.
    returnable = home & ~safe_cards(home, layout.allows_take_backs)
    returnable *= layout.allows_take_backs
    progress = bases if has_free_stock(layout) else bases | in_hand
    to_home = to_tableau = 0
    while True:
        up = bases | placed | to_tableau & ~progress
        staying = placed & ~to_home
        free = uncovered(up, staying)
        due = next_home(home | to_home & ~progress)
        movable = bases | in_hand | returnable & ~before(home & ~to_tableau)
        more_home = due & (free & up | in_hand) & ~to_home
        more_tableau = movable & with_a_place(bases, staying, free) & ~to_tableau
        if not more_home | more_tableau:
            return to_home, to_tableau
        to_home |= more_home
        to_tableau |= more_tableau

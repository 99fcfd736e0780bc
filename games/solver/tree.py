"""The search tree: packed positions with parent links, indexed by a transposition table."""

from time import perf_counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.solver.compiling import Numbers, compiled, inlined
from games.solver.hashing import scramble
from games.solver.masks import ALL, index, lowest
from games.solver.position import Layout, Position, stops

# At most 211 MB: 24 bytes per node (its link in the search's stacks included) and 8 per slot.
MOST_NODES = 6_000_000
_TABLE_SIZES = (1 << 12, 1 << 16, 1 << 20, 1 << 23)
_REHASH_BATCH = 1 << 15
ROOT = 1  # node 0 stands for none

_WASTE_SHIFT, _RECYCLES_SHIFT = 52, 58
_NODE_MASK = (1 << 24) - 1


class Tree(NamedTuple):
    keys: Numbers  # two words per node: cards at home; unmoved cards, waste size and recycles
    earlier: NDArray[np.int32]  # each node's parent
    table: Numbers  # linear probing; a slot packs a hash's high bits with a 24-bit node
    size: Numbers  # one number: the next node to be used


def new_tree(nodes: int = 0) -> Tree:
    """A tree with room for `nodes`. By default it is small, since most searches are."""
    slots = 2 << nodes.bit_length() if nodes else _TABLE_SIZES[0]
    return _tree(nodes or slots, slots)


def grown(tree: Tree, deadline: float) -> Tree | None:
    """The same tree with a larger table, or None if memory or time runs out."""
    slots = next((size for size in _TABLE_SIZES if size > len(tree.table)), None)
    if slots is None:
        return None
    larger, size = _tree(min(slots, MOST_NODES), slots), tree.size[0]
    larger.keys[:size], larger.earlier[:size] = tree.keys[:size], tree.earlier[:size]
    larger.size[0] = size
    for first in range(ROOT, size, _REHASH_BATCH):
        if perf_counter() > deadline:
            return None
        _rehash(larger, first)
    return larger


def _tree(nodes: int, slots: int) -> Tree:
    return Tree(
        keys=np.empty((nodes, 2), np.int64),
        earlier=np.empty(nodes, np.int32),
        table=np.zeros(slots, np.int64),
        size=np.array([ROOT], np.int64),
    )


@inlined
def room(tree: Tree) -> int:
    """How many more nodes fit."""
    return int(min(len(tree.keys), len(tree.table) * 3 // 4) - tree.size[0])


@inlined
def clear(tree: Tree) -> None:
    """Empties the tree, in time that depends on its nodes and not on its capacity."""
    for node in range(ROOT, tree.size[0]):
        slot = _hash(tree.keys[node, 0], unmoved_at(tree, node)) >> 24 & len(tree.table) - 1
        while tree.table[slot]:
            tree.table[slot], slot = 0, slot + 1 & len(tree.table) - 1
    tree.size[0] = ROOT


@inlined
def add(layout: Layout, tree: Tree, position: Position, earlier: int) -> int:
    """Returns the position's new node, or 0 if a stored node equals or dominates it."""
    unmoved = position.stock | position.down | position.bases
    code = _hash(position.home, unmoved)
    slot = code >> 24 & len(tree.table) - 1
    while tree.table[slot]:
        entry = tree.table[slot]
        if entry & ~_NODE_MASK == code:
            home, rest = tree.keys[entry & _NODE_MASK, 0], tree.keys[entry & _NODE_MASK, 1]
            if (
                home == position.home
                and rest & ALL == unmoved
                and _dominates(layout, rest, position)
            ):
                return 0
        slot = slot + 1 & len(tree.table) - 1
    node = int(tree.size[0])
    tree.size[0] += 1
    tree.table[slot] = code | node
    tree.keys[node, 0] = position.home
    tree.keys[node, 1] = (
        unmoved | position.waste << _WASTE_SHIFT | position.recycles << _RECYCLES_SHIFT
    )
    tree.earlier[node] = earlier
    return node


@inlined
def unmoved_at(tree: Tree, node: int) -> int:
    return int(tree.keys[node, 1] & ALL)


@inlined
def position_at(layout: Layout, tree: Tree, start: Position, node: int) -> Position:
    home, key = tree.keys[node, 0], tree.keys[node, 1]
    piled = rest = key & (start.down | start.bases)
    down = 0
    while rest:
        down |= layout.under[index(lowest(rest))]
        rest &= rest - 1
    waste, recycles = _waste_and_recycles(key)
    placed = ALL & ~(home | key)
    return Position(home, key & start.stock, down, piled ^ down, placed, waste, recycles)


@compiled
def _rehash(tree: Tree, first: int) -> None:
    for node in range(first, min(first + _REHASH_BATCH, tree.size[0])):
        code = _hash(tree.keys[node, 0], unmoved_at(tree, node))
        slot = code >> 24 & len(tree.table) - 1
        while tree.table[slot]:
            slot = slot + 1 & len(tree.table) - 1
        tree.table[slot] = code | node


@inlined
def _dominates(layout: Layout, key: int, position: Position) -> bool:
    """Whether draws alone lead from the stored `key` to `position`, which has the same cards.
    If so, every win from `position` is also open to the stored node, under any rules."""
    waste, recycles = _waste_and_recycles(key)
    sizes = 0
    if recycles >= position.recycles:
        sizes = stops(layout, position.stock, waste)
    if recycles > position.recycles or not layout.limits_recycles:
        sizes |= layout.stride
    return sizes >> position.waste & 1 == 1


@inlined
def _waste_and_recycles(key: int) -> tuple[int, int]:
    return key >> _WASTE_SHIFT & 63, key >> _RECYCLES_SHIFT


@inlined
def _hash(home: int, unmoved: int) -> int:
    return scramble(home, unmoved) & ~_NODE_MASK

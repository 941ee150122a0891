"""Sliding tiles as the engine runs them. A packed state holds the tile in each cell, row by row."""

from typing import NamedTuple

from search.engine import space as engine
from search.engine.jit import implements, inline, lowest_bit, signed
from search.engine.space import Children, emit
from search.engine.state import Array, Packed, Packing, field, flipped, same
from search.kinds.tiles.patterns import TilePatterns, large_board_moves, small_board_moves

RIM = (0, 1, 2, 5, 8, 7, 6, 3)
"""The outer cells of a 3×3 board, clockwise."""
CENTRE = 4

NAMES = ("zero", "misplaced", "manhattan", "linear-conflict", "nilsson", "pdb")
ZERO, MISPLACED, MANHATTAN, LINEAR_CONFLICT, NILSSON, PDB = range(len(NAMES))

_LOW_BITS, _HIGH_BITS = 0x1111_1111_1111_1111, signed(0x8888_8888_8888_8888)


class TilesSpace(NamedTuple):
    words: int
    packing: Packing
    goal: Packed
    rows: int
    columns: int
    beside: Array
    """Four cells to a cell, in successor order. Past an edge it is the cell itself."""
    home: Array
    """[0, tile] is its goal row and [1, tile] its goal column."""
    tile_cost: Array
    follower: Array
    patterns: TilePatterns


class SmallTilesSpace(TilesSpace):
    """Up to 16 cells: one word, four bits to a cell."""


implements(engine.words, SmallTilesSpace)(engine.one_word)


@implements(engine.is_cheap, SmallTilesSpace)
def _is_cheap(space: TilesSpace, heuristic: int) -> bool:
    return heuristic <= MANHATTAN


@inline
def blank_cell(space: TilesSpace, state: Packed) -> int:
    if engine.words(space) == 1:
        word = state[0]
        return lowest_bit((word - _LOW_BITS) & ~word & _HIGH_BITS) >> 2
    cell = 0
    while field(space.packing, state, cell):
        cell += 1
    return cell


@inline
def _slid(space: TilesSpace, state: Packed, cell: int, blank: int) -> Packed:
    if engine.words(space) == 1:
        tile = (state[0] >> (4 * cell)) & 15
        return state[0] ^ (tile << (4 * cell)) ^ (tile << (4 * blank)), 0, 0
    moved = field(space.packing, state, cell)
    return flipped(space.packing, flipped(space.packing, state, cell, moved), blank, moved)


@implements(engine.successors, TilesSpace, SmallTilesSpace)
def _successors(space: TilesSpace, state: Packed, avoid: Packed, children: Children) -> int:
    blank = blank_cell(space, state)
    count = 0
    for direction in range(4):
        child = _slid(space, state, space.beside[4 * blank + direction], blank)
        # A move past an edge changes nothing. Subtracting it costs less than a branch that can't be predicted.
        count = emit(children, count, engine.words(space), child, 1, avoid) - same(child, state)
    return count


@inline
def _sum_over_tiles(space: TilesSpace, heuristic: int, state: Packed) -> int:
    total = 0
    if engine.words(space) == 1:
        for byte in range(8):
            value = (state[0] >> (8 * byte)) & 255
            total += space.tile_cost[2048 * heuristic + 256 * byte + value]
    else:
        for cell in range(space.rows * space.columns):
            total += space.tile_cost[1024 * heuristic + 32 * cell + field(space.packing, state, cell)]
    return total


@inline
def _conflicts(space: TilesSpace, state: Packed) -> int:
    """Over all rows and columns, the tiles that belong in the line less the longest run of them in order."""
    total = 0
    for axis in range(2):
        lines, length = (space.rows, space.columns) if axis == 0 else (space.columns, space.rows)
        for line in range(lines):
            piles = 0  # Patience sorting, a bit for the top of each pile: a tile that starts no pile must leave.
            for i in range(length):
                tile = field(space.packing, state, line * length + i if axis == 0 else i * lines + line)
                place = int(tile != 0 and space.home[axis, tile] == line) << space.home[1 - axis, tile]
                larger = piles & -place
                piles = piles ^ (larger & -larger) | place
                total += larger != 0
    return total


@inline
def _sequence_score(space: TilesSpace, state: Packed) -> int:
    score = int(field(space.packing, state, CENTRE) != 0)
    tile = field(space.packing, state, RIM[-1])
    for cell in RIM:
        following = field(space.packing, state, cell)
        score += 2 * (tile != 0 and following != space.follower[tile])
        tile = following
    return score


@implements(engine.estimate, TilesSpace, SmallTilesSpace)
def _estimate(space: TilesSpace, heuristic: int, state: Packed) -> int:
    if heuristic == PDB:
        if engine.words(space) == 1:
            return small_board_moves(space.patterns, state[0])
        return large_board_moves(space.patterns, space.packing, state)
    h = _sum_over_tiles(space, min(heuristic, MANHATTAN), state)
    if heuristic <= MANHATTAN:
        return h
    if heuristic == LINEAR_CONFLICT:
        return h + 2 * _conflicts(space, state)
    return h + 3 * _sequence_score(space, state)

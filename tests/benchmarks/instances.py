"""Random problems, drawn evenly, and the published ones in a data folder."""

import csv
import math
import random
import string
from pathlib import Path

from search.kinds.blocks.platforms import Blocks
from search.kinds.blocks.table import TableBlocks
from search.kinds.tiles.problem import Tiles, ordered_board
from search.kinds.tour.problem import Tour


def random_tiles(rng: random.Random, rows: int = 4, columns: int = 4) -> Tiles:
    goal = ordered_board(rows, columns)
    return Tiles(Tiles(goal, goal).shuffled(rng), goal)


def random_stacks(rng: random.Random, blocks: int, platforms: int) -> list[list[str]]:
    line = string.ascii_uppercase[:blocks] + "/" * (platforms - 1)
    return [list(stack) for stack in "".join(rng.sample(line, len(line))).split("/")]


def random_blocks(rng: random.Random, blocks: int, platforms: int = 3) -> Blocks:
    return Blocks(random_stacks(rng, blocks, platforms), random_stacks(rng, blocks, platforms))


def random_table(rng: random.Random, blocks: int) -> TableBlocks:
    """The number of stacks follows the Lah numbers, so that every state is as likely."""
    counts = range(1, blocks + 1)
    weights = [math.comb(blocks - 1, count - 1) / math.factorial(count) for count in counts]

    def state() -> list[list[str]]:
        line = rng.sample(string.ascii_uppercase[:blocks], blocks)
        cuts = sorted(rng.sample(range(1, blocks), rng.choices(counts, weights)[0] - 1))
        return [line[start:end] for start, end in zip([0, *cuts], [*cuts, blocks], strict=True)]

    return TableBlocks(state(), state())


def random_tour(rng: random.Random, cities: int, detour: float = 0) -> Tour:
    """Points in a square. Each road is up to `detour` times longer than the straight line, each way on its own."""
    points = [(rng.uniform(0, 1000), rng.uniform(0, 1000)) for _ in range(cities)]
    distances = [[round(math.dist(a, b) * (1 + detour * rng.random()), 2) for b in points] for a in points]
    return Tour(list(string.ascii_uppercase[:cities]), distances, "A")


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def korf_100(data: Path) -> list[tuple[Tiles, int]]:
    """Each problem with its optimal length."""

    def board(cells: list[int]) -> list[list[int]]:
        return [cells[at : at + 4] for at in range(0, 16, 4)]

    return [
        (Tiles(board([*map(int, row["tiles_goal_blank_first"].split())]), board([*range(16)])), int(row["optimal"]))
        for row in read_rows(data / "korf100.tsv")
    ]

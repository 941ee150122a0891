"""The catalog of problem kinds."""

from collections.abc import Callable, Mapping
from typing import Any

from search.errors import InputError
from search.kinds.blocks import Blocks
from search.kinds.fields import required, switch
from search.kinds.graph import Graph
from search.kinds.table import TableBlocks
from search.kinds.tiles import Tiles
from search.kinds.tour import Tour
from search.problem import Problem

KINDS: dict[str, Callable[[Mapping[str, Any]], Problem]] = {
    "tiles": Tiles.from_json,
    "blocks": Blocks.from_json,
    "table": TableBlocks.from_json,
    "graph": Graph.from_json,
    "tour": Tour.from_json,
}


def problem_from_json(data: Mapping[str, Any]) -> Problem:
    kind = str(required(data, "kind")).strip().lower()
    if kind not in KINDS:
        raise InputError("unknown-kind", place="kind", value=data["kind"])
    return KINDS["table" if kind == "blocks" and switch(data, "table", False) else kind](data)

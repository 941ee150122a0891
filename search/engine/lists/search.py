"""All that a search with OPEN and CLOSED knows."""

from typing import NamedTuple

from search.engine.driver import Control
from search.engine.jit import Record, record
from search.engine.lists.index import Index
from search.engine.lists.open_list import OpenList
from search.engine.nodes import Nodes
from search.engine.rules import Rules
from search.engine.space import Children, Space
from search.engine.state import Array


@record
class Notes(Record):
    """What one part of a step leaves for a later one."""

    children: int
    """How many `may_step` made."""
    first_child: int
    """The row that the first to enter OPEN gets."""
    slot: int
    """Where in the index `met_before` last looked."""
    affordable: int
    """The number of a step that the driver has found to fit the budget."""
    stretch: int
    stretch_end: int
    """The rows that `prefetching` last covered."""


class Search(NamedTuple):
    space: Space
    rules: Rules
    ranks: Array
    nodes: Nodes
    seen: Index
    open_list: OpenList
    children: Children
    control: Control
    notes: Notes

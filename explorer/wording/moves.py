"""The cost of a move and the order of children, without which a search can't be repeated by hand."""

from explorer.catalog import view_of


def move_rules(kind: str, successor_order: str) -> str:
    """For puzzles. The order of a graph or a tour is that of its own edges or cities."""
    return view_of(kind).move_rules(successor_order)

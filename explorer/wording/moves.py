"""The cost of a move and the order of children, without which a search can't be repeated by hand."""

from explorer.i18n import tr


def move_rules(kind: str, successor_order: str) -> str:
    """For puzzles. The order of a graph or a tour is that of its own edges or cities."""
    by_name = successor_order == "alphabetical"
    if by_name and kind == "tiles":
        return tr("A move costs 1. The alphabetical order of children: the blank goes down, left, right, up.")
    if by_name and kind == "blocks":
        return tr("A move costs 1. The alphabetical order of children: by block, then by target, left to right.")
    return {
        "tiles": tr("A move costs 1. The usual order of children: the blank goes left, up, right, down."),
        "blocks": tr("A move costs 1. The usual order of children: by source platform, then by target, left to right."),
        "table": tr("A move costs 1. The usual order of children: by block; to the table first, then onto each block."),
    }.get(kind, "")

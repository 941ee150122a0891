"""The catalog of how each kind of problem is shown."""

from typing import NamedTuple

from explorer.i18n import tr


class Kind(NamedTuple):
    """Classes are named, not imported, so that opening a board doesn't load networkx or the other editors."""

    name: str
    painter: str
    """As module:class, in this package."""
    editor: str
    """As module:class, in this package."""
    on_map: bool = False
    """Whether the user places its nodes. The painter then takes their positions, and the editor gets more room."""


def kinds() -> dict[str, Kind]:
    return {
        "tiles": Kind(tr("Tiles"), "tiles.painter:TilesPainter", "tiles.editor:TilesEditor"),
        "blocks": Kind(tr("Blocks"), "blocks.painter:BlocksPainter", "blocks.editor:BlocksEditor"),
        "table": Kind(tr("Blocks on a table"), "blocks.painter:TablePainter", "blocks.editor:TableEditor"),
        "graph": Kind(tr("Graph"), "graph.painter:GraphPainter", "graph.editor:GraphEditor", on_map=True),
        "tour": Kind(tr("Tour"), "tour.painter:TourPainter", "tour.editor:TourEditor", on_map=True),
    }

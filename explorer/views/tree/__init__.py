"""The search tree.

`layout` and `figure` place the nodes, off the GUI thread. `scene` says what there is to draw at a step. `drawing` and
`cards` draw it near to, for the screen and the exports alike; `density` draws it from afar. `canvas` paints the widget
and `view` adds the mouse, the keys and the actions.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.views.tree.view import TreeView

__all__ = ["TreeView"]


def __getattr__(name: str) -> Any:
    """Load the widget on demand: the exports and the warm-up process need only the layers under it."""
    if name != "TreeView":
        raise AttributeError(name)
    from explorer.views.tree.view import TreeView

    return TreeView

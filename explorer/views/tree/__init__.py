"""The search tree, in three layers: `layout` places the nodes, `picture` draws them and `widget` shows them."""

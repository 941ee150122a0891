"""The menu bar, and what its File, Edit and View menus do."""

"""What the File, Edit and View menus do."""

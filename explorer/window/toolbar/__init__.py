"""The strip under the menus, with its transport and its popover of options."""

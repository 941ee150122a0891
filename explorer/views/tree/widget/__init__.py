"""The tree in the window: it follows a run, and answers the mouse and the keys."""

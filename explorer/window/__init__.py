"""The main window, which assembles the editors, views and features."""

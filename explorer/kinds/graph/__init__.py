"""Graphs in the window."""

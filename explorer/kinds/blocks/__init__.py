"""Blocks in the window."""

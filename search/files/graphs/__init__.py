"""Graphs from other programs' files."""

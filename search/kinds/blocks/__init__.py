"""Blocks, on platforms or on a table."""

"""The tiles editor."""

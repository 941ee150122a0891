"""The tour editor."""

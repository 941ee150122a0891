"""OPEN and CLOSED."""

"""The base of editors that show a start beside a goal."""

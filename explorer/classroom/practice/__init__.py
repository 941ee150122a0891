"""The window in which a student predicts a search."""

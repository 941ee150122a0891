"""Presentation: the screen for a projector, and the clicker that goes through a search or a lecture on it."""

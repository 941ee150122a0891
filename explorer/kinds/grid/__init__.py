"""Grids and mazes in the application."""

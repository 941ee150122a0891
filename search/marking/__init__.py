"""Marks a class: its roster, the files that it hands in, and each student's mark."""

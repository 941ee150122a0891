"""Lectures: the order of a search's moments, their words, the list of stops, and the course that ships as one."""

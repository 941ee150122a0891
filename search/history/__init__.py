"""Queries over what a search did. They know no kind of problem."""

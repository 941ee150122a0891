"""The search tree as a picture or as source text."""

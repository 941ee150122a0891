"""Views of a run. Each follows its one cursor and one selection."""

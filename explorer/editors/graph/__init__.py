"""The graph editor. The tour editor builds on its base and view."""

"""Tours of cities."""

"""State-space search with its history kept."""

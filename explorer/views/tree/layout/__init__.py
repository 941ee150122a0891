"""Which nodes to show, and where each goes. No Qt, and safe on any thread."""

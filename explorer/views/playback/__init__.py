"""The solution, played move by move."""

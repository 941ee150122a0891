"""Practice, checking an answer, solving by hand, and exercises."""

"""The strong admissible heuristics. Each works on numbers and arrays and knows no kind of problem."""

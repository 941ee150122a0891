"""Problems stated as variables, a goal and moves, all in formulas."""

"""Formulas for h and f.

`syntax` turns text into a tree, `program` turns the tree into instructions, and `machine` interprets them inside the
engine. The interpreter is compiled once for each kind of problem, so a new formula costs no compilation.
"""

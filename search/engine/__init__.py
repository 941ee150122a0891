"""The compiled engine. It knows methods and nothing about any kind of problem.

A problem enters as a *space*: an immutable NamedTuple of arrays that implements the operations in `space`.
Its states are packed into three machine words (`state`). Every node that a method generates is appended as a
row to the columns in `nodes` and never rewritten, so the rows are the whole history of the search.

Each method family is one resumable kernel with a small driver that gives it memory:
`graph_search` (OPEN and CLOSED), `bidirectional` (two of those in turn) and `deepening` (a stack under a bound).
"""

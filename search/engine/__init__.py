"""What the methods stand on. It knows no algorithm by name, and no kind of problem.

A problem enters as a *space*: a NamedTuple of arrays that implements the operations in `space`. Its states are packed
into three machine words (`state`). Every node is appended as a row to the columns in `nodes`. Its state, parent and
values never change, and what later becomes of it is written once, so the rows are the whole history of the search.

`lists` has the steps of methods with OPEN and CLOSED, and `stack` those of methods that hold only a path. Each has a
*driver*, which calls a method's loop and gives it memory. `jit` runs all this as plain Python or as machine code.
"""

"""The algorithms. `algorithms` is the table of them all, and each family's loop has a short file:

graph_search       breadth-first, depth-first, nearest first, uniform cost, greedy and A*
bidirectional      two of those in turn
deepening          iterative deepening and IDA*
local_search       hill climbing and beam search
branch_and_bound   depth-first branch and bound
rbfs               recursive best-first search

`method` has a search's options. `rules` and `drivers` hand a method to the engine.
"""

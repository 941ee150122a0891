"""The algorithms. `algorithms` is the table of them all, and each family's loop has a short file:

graph_search    breadth-first, depth-first, uniform cost, greedy and A*
bidirectional   two of those in turn
deepening       iterative deepening and IDA*
"""

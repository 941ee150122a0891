"""Gives a method's loop the driver that it needs."""

from search.engine.driver import Driver, Side
from search.engine.lists.driver import OneWay
from search.engine.lists.two_way import TwoWay
from search.methods.bidirectional import bidirectional
from search.methods.branch_and_bound import BranchAndBound
from search.methods.deepening import Deepening
from search.methods.graph_search import one_way, replaces
from search.methods.local_search import beam, hill_climbing, never_replaces
from search.methods.method import Method
from search.methods.rbfs import RecursiveBestFirst
from search.methods.rules import PlainAStar, PlainUniformCost


def driver_for(method: Method, sides: list[Side], keep: int, cores: int) -> Driver:
    """`keep` is how many nodes a method without CLOSED records."""
    side = sides[0]
    match method.traits.loop:
        case "graph-search" if len(sides) == 2:
            return TwoWay(bidirectional, replaces, side, sides[1], method.uses_h)
        case "graph-search":
            return OneWay(one_way, replaces, side, (PlainAStar, PlainUniformCost))
        case "deepening":  # Only IDA*'s counts are free to vary, as they do on several cores.
            return Deepening(side, keep, cores if method.uses_f and side.model.pure else 1)
        case "hill-climbing":
            return OneWay(hill_climbing, never_replaces, side)
        case "beam":
            return OneWay(beam, never_replaces, side)
        case "branch-and-bound":
            return BranchAndBound(side, keep)
        case "rbfs":
            return RecursiveBestFirst(side, keep)

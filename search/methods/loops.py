"""Gives a method's loop the driver that it needs."""

from search.engine.driver import Driver, Side
from search.engine.lists.driver import OneWay
from search.engine.lists.two_way import TwoWay
from search.methods.bidirectional import bidirectional
from search.methods.deepening import Deepening
from search.methods.graph_search import one_way, replaces
from search.methods.method import Method


def driver_for(method: Method, sides: list[Side], keep: int, cores: int) -> Driver:
    """`keep` is how many nodes a method without CLOSED records."""
    side = sides[0]
    match method.traits.loop:
        case "graph-search" if len(sides) == 2:
            return TwoWay(bidirectional, replaces, side, sides[1], method.uses_h)
        case "graph-search":
            return OneWay(one_way, replaces, side)
        case "deepening":  # Only IDA*'s counts are free to vary, as they do on several cores.
            return Deepening(side, keep, cores if method.uses_f and side.model.pure else 1)

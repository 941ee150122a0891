"""Colours for nodes of equal depth, g, h or f: the contours along which a search spreads."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from search.history.trace import Trace
    from search.methods.method import Method

# Steps along viridis, which reads in order under colour blindness and in grey.
RAMP = np.array([(68, 1, 84), (59, 82, 139), (33, 145, 140), (94, 201, 98), (253, 231, 37)], float)
SAMPLE = 4000


def measures(method: Method) -> list[str]:
    """What this method's nodes can be banded by."""
    return ["depth", "g"] + ["h"] * method.uses_h + ["f"] * method.uses_f


class Bands(NamedTuple):
    measure: str
    low: float
    high: float

    @classmethod
    def of(cls, trace: Trace, measure: str, size: int) -> Bands:
        """The range of the first `size` rows. In a large tree it comes from a sample, and the ends stand for more."""
        values = trace.values(measure, np.linspace(0, size - 1, min(size, SAMPLE)).round().astype(int))
        return cls(measure, float(values.min()), float(values.max()))

    def colours(self, values: np.ndarray) -> np.ndarray:
        """Red, green and blue along a new last axis."""
        stops = np.linspace(self.low, max(self.high, self.low + 1e-9), len(RAMP))
        return np.stack([np.interp(values, stops, channel) for channel in RAMP.T], axis=-1)

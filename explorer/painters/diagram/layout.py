"""Places for named points on a plane."""

from collections.abc import Sequence

import numpy as np

from explorer.painters.diagram.diagram import Array

SPACING = 100.0  # between neighbours


def as_positions(names: Sequence[str], points: Array) -> dict[str, tuple[float, float]]:
    return dict(zip(names, zip(*points.T.tolist(), strict=True), strict=True))


def scaled_points(distances: Array) -> Array:
    """Classical multidimensional scaling of the distances from all points (rows) to some (columns)."""
    squares = distances**2
    centred = squares - squares.mean(axis=0) - squares.mean(axis=1, keepdims=True) + squares.mean()
    vectors, values, _ = np.linalg.svd(centred, full_matrices=False)
    points = vectors[:, :2] * np.sqrt(values[:2])
    return points * np.where(points[0] > 0, -1, 1)

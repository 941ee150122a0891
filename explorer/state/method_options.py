"""Which options a method has a use for, so that the window never builds one that `Method.check` refuses."""

import dataclasses
from typing import Any

from search.methods.method import Method


def applicable(method: Method) -> dict[str, bool]:
    one_way = method.direction != "both"
    return {
        "depth_limit": method.takes("depth_limit"),
        "weight": method.takes("weight") and method.f is None,
        "width": method.takes("width"),
        "f": method.takes("f"),
        "manual": one_way and method.takes("manual"),
        "informed": one_way,
    }


def with_options(method: Method, **fields: Any) -> Method:
    """`method` with these fields changed, and those that are left without a use back at their defaults."""
    method = dataclasses.replace(method, **fields)
    if method.direction == "both" and not method.takes("both"):
        method = dataclasses.replace(method, direction="forward")
    defaults = {name: getattr(Method(), name) for name, applies in applicable(method).items() if not applies}
    return dataclasses.replace(method, **defaults)

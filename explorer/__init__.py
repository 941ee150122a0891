"""The application: window, command line and exports."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from search.methods.method import Method


def show(problem: Any, method: Method | str | None = None, *, title: str = "", run: bool = False) -> None:
    """Open the window on a problem, and return when it is closed.

    The problem is a `search.Custom`, an aima-python problem or any built-in kind. `run` starts the search at once.
    """
    from explorer.window.launch import show_problem

    show_problem(problem, method, title, run)

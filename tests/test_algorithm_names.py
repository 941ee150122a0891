"""Outside search/methods and the wording, code asks the table of algorithms and never tests a name."""

import ast
from pathlib import Path

import pytest

from search.methods.algorithms import ALGORITHMS

ROOT = Path(__file__).parents[1]
EXEMPT = (ROOT / "search/methods", ROOT / "explorer/wording")


def names_in(*nodes):
    literals = (each for node in nodes for each in getattr(node, "elts", [node]))
    return {each.value for each in literals if isinstance(each, ast.Constant)} & ALGORITHMS.keys()


def lines_that_test_a_name(source):
    """In a comparison, a `case` or the keys of a dict. An exercise's twist may be called greedy too."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare() if names_in(node.left, *node.comparators) and "twist" not in ast.unparse(node.left):
                yield node.lineno
            case ast.Match() if "twist" not in ast.unparse(node.subject):
                patterns = (each for case in node.cases for each in ast.walk(case.pattern))
                yield from (each.lineno for each in patterns if names_in(each))
            case ast.Dict() if names_in(*node.keys) - {"greedy"}:
                yield node.lineno


@pytest.mark.parametrize(
    "source",
    ["m.algorithm == 'bfs'", "name in ('ids', 'idastar')", "{'beam': 1}[name]", "match m:\n case 'ucs' | 'rbfs': pass"],
)
def test_a_tested_name_is_noticed(source):
    assert list(lines_that_test_a_name(source))


def test_no_code_tests_the_name_of_an_algorithm():
    paths = [path for package in ("search", "explorer") for path in (ROOT / package).rglob("*.py")]
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in paths
        if not any(map(path.is_relative_to, EXEMPT))
        for line in lines_that_test_a_name(path.read_text(encoding="utf-8"))
    ]
    assert found == []

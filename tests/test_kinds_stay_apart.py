"""Outside its two folders, the catalogs and the file formats, no code names a kind."""

import ast
from pathlib import Path

import pytest

from search import Custom
from search.kinds import KINDS

ROOT = Path(__file__).parents[1]
CLASSES = (*KINDS.values(), Custom)
FOLDER_OF = {name: each.__module__.split(".")[2] for each in CLASSES for name in (each.kind, each.__name__)}
"""By a kind's name, and by its class's."""
CATALOGS = ("search/kinds/__init__.py", "search/kinds/recipes.py", "explorer/catalog.py")
ORDINARY_WORDS = ("graph", "table", "rules")
"""These also name a heuristic, an export, a tag or a page, so they count only where a line speaks of kinds."""


def may_name_any(path):
    return path.as_posix() in CATALOGS or path.is_relative_to("search/files")


def kinds_named(source):
    """The line and the folder of each mention: an import, a class, or a kind's name as a string."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=aliases):
                modules = [alias.name for alias in aliases]
            case ast.ImportFrom(module=module, names=aliases):
                modules = [f"{module}.{alias.name}" for alias in aliases]
            case ast.Attribute(value=ast.Name(id="search" | "kinds"), attr=name) if name[0].isupper():
                modules = [f"search.{name}"]
            case ast.Constant(value=str() as text):
                line = lines[node.lineno - 1].lower()
                is_kind = text.islower() and (text not in ORDINARY_WORDS or "kind" in line or "family" in line)
                if is_kind and text in FOLDER_OF:
                    yield node.lineno, FOLDER_OF[text]
                modules = [text]  # It may be a module to load later.
            case _:
                continue
        for module in modules:
            match module.split("."):
                case ["search" | "explorer", "kinds", name, *_] | ["search", name] if name in FOLDER_OF:
                    yield node.lineno, FOLDER_OF[name]


@pytest.mark.parametrize("package", ["search", "explorer"])
def test_no_kind_is_named_outside_its_folders(package):
    paths = [path.relative_to(ROOT) for path in sorted((ROOT / package).rglob("*.py"))]
    strays = {
        f"{path.as_posix()}:{line} names {folder}"
        for path in paths
        if not may_name_any(path)
        for line, folder in kinds_named((ROOT / path).read_text(encoding="utf-8"))
        if not path.is_relative_to(Path(package, "kinds", folder))
    }
    assert paths
    assert not strays, "\n".join(sorted(strays))


@pytest.mark.parametrize(
    ("source", "folders"),
    [
        ("from search.kinds.tiles.limits import MAX_SIDE", ["tiles"]),
        ("from search import Method, Tour", ["tour"]),
        ("from search.kinds import KINDS, TableBlocks", ["blocks"]),
        ("import explorer.kinds.graph.editor", ["graph"]),
        ("load('explorer.kinds.graph.editor')", ["graph"]),
        ("isinstance(problem, search.Custom)", ["custom"]),
        ("problem.kind == 'table'", ["blocks"]),
        ("first_example('tiles')", ["tiles"]),
        ("tag('table', tr('Graph'), nx.Graph())", []),
    ],
)
def test_each_way_to_name_a_kind_is_seen(source, folders):
    assert [folder for _, folder in kinds_named(source)] == folders

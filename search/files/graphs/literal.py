"""A graph as a program has it: Python or JSON lists and dictionaries, or an array that NumPy has printed.

The text is parsed and never run.
"""

import ast
import re
import warnings
from collections import Counter
from textwrap import dedent

from search.errors import InputError
from search.files.graphs.directions import FORWARD, way_marked
from search.files.graphs.edge_list import names_both_ends
from search.files.graphs.estimates import Estimate
from search.files.graphs.parts import Parts
from search.files.limits import MAX_LITERAL_CHARACTERS, MAX_NESTING, check_size
from search.files.sheet import WIDEST_LIST, Row, Sheet, clean_name
from search.files.source import Source
from search.files.words import GOAL, NODE, START, names_h

_BRACKET = r"(?:dict\(|(?:[\w.]++\()?+[\[{(])"
_OPENING = re.compile(rf"(?:\s|#.*+)*+(?:\w++\s*+=\s*+)?{_BRACKET}\s*+(?:[\[{{(\"'#\d]|\w++\s*+[,:=]|inf )")
_ASSIGNMENT = re.compile(rf"^ *+\w++ *+= *+{_BRACKET}", re.MULTILINE)
_DECLARATION = re.compile(r"^ *+(?:const )?(?:int|long|float|double)[][, ]++(\w++)(?:\[\w*+\])*+(?= *=)", re.MULTILINE)
_BETWEEN_ITEMS = re.compile(r"(?<=[\w.\]'])\s+(?=[-\w.\['])")
_WRAPPERS = ("array", "asarray", "matrix", "list", "tuple", "set", "frozenset", "float")
_CONSTANTS = {"inf": "inf", "infinity": "inf", "maxsize": "inf", "nan": "-", "none": "-", "null": "-"}
_DECORATION = ("title", "name", "about", "comment", "description")

Pairs = list[tuple[ast.expr, ast.expr]]


def read(source: Source, parts: Parts) -> Sheet | None:
    """The rows of the edges or the matrix, with the rest put into `parts`. None if the text is no literal."""
    statements = _parsed(source.text)
    if statements is None:
        return None
    graphs = [value for name, value in _named_values(statements) if not _take(name, value, parts)]
    if not graphs:
        raise InputError("file-no-edges")
    if len(graphs) > 1 and all(_is_flat(value) for value in graphs):  # A tuple on each line.
        return Sheet(list(map(_row, graphs)), ",")
    if len(graphs) > 1:
        raise _unused(next((value for value in graphs if _items(value) is None and not _pairs(value)), graphs[1]))
    if (pairs := _pairs(graphs[0])) is None:
        return _listed(_items(graphs[0]) or [graphs[0]], parts)
    if all(_items(key) for key, _ in pairs):
        return Sheet([Row(key.lineno, [*_row(key).cells, _cost(value)]) for key, value in pairs], ",")
    parts.way = parts.way or FORWARD
    parts.nodes += [_text(key) for key, _ in pairs]
    source.format = "successors"
    return Sheet([row for key, value in pairs for row in _successors(_text(key), value)], ",")


def _parsed(text: str) -> list[ast.stmt] | None:
    text = _DECLARATION.sub(r"\1", text)  # C, C# and Java write the same lists in braces.
    opens = _OPENING.match(text)
    if not opens and not _ASSIGNMENT.search(text[:5000]):
        return None
    check_size(len(text), MAX_LITERAL_CHARACTERS)
    if "," not in text and (bare := re.match(r"\s*+(?:\w++ *= *)?(?=\[)", text)) and "=" not in text[bare.end() :]:
        # As NumPy prints it, or as MATLAB takes it.
        text = "\n" * bare[0].count("\n") + text[bare.end() :]
        text = "[" + re.sub(r" *; *", "] [", text.strip().rstrip(";")) + "]" if ";" in text else text
        text = _BETWEEN_ITEMS.sub(lambda gap: "," + gap[0], text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(dedent(text)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if not opens:
            return None
        if not isinstance(error, SyntaxError | ValueError) or "too many nested" in str(error):
            raise InputError("file-too-deep", limit=MAX_NESTING) from error
        raise InputError("literal-syntax", line=getattr(error, "lineno", None)) from error


def _named_values(statements: list[ast.stmt]) -> list[tuple[str, ast.expr]]:
    values = []
    for statement in statements:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                values.append((name, value))
            case ast.Expr(value=ast.Tuple(elts=[value]) | value):
                values.append(("", value))
            case ast.Import() | ast.ImportFrom():
                pass
            case _:
                raise _unused(statement)
    # One object may hold the graph with its start, goal and h.
    pairs = _pairs(values[0][1]) if len(values) == 1 else None
    fields = [(_text(key), value) for key, value in pairs or () if _items(key) is None]
    return fields if any(name in ("graph", "edges", "matrix", "distances") for name, _ in fields) else values


def _take(name: str, value: ast.expr, parts: Parts) -> bool:
    """Put a value other than the graph itself into `parts`."""
    if names_h(name) and (pairs := _pairs(value)) is not None:
        parts.h += [Estimate(item.lineno, _text(key), _text(item)) for key, item in pairs]
    elif re.fullmatch(rf"{START}(?:_?{NODE})?", name, re.IGNORECASE):
        parts.start.append(_row(value))
    elif re.fullmatch(rf"{GOAL}(?:_?{NODE})?", name, re.IGNORECASE):
        parts.goal.append(_row(value))
    elif re.fullmatch(rf"{NODE}|labels", name, re.IGNORECASE) and _is_flat(value):
        parts.nodes += _row(value).cells
    elif isinstance(value, ast.Constant | ast.Name) and (way := way_marked(name, _text(value))):
        parts.way = way
    else:
        return name.lower() in _CONSTANTS or (name.lower() in _DECORATION and isinstance(value, ast.Constant))
    return True


def _listed(items: list[ast.expr], parts: Parts) -> Sheet:
    """Edges, or a matrix, whose rows and columns get the names that were listed beside it."""
    if all(map(_pairs, items)):  # Each edge is an object, whose fields are a table's columns.
        records = [{_text(key): _text(value) for key, value in _pairs(item) or ()} for item in items]
        header = Row(items[0].lineno, list(dict.fromkeys(name for record in records for name in record)))
        if not names_both_ends(header) or len(header.cells) > WIDEST_LIST:
            raise _unused(items[0])
        cells = ([record.get(name, "") for name in header.cells] for record in records)
        return Sheet([header, *(Row(item.lineno, row) for item, row in zip(items, cells, strict=True))], ",")
    rows = list(map(_row, items))
    is_square = all(len(row.cells) == len(rows) == len(parts.nodes) for row in rows)
    if is_square and rows[0].cells[0] not in parts.nodes:
        labelled = (Row(row.line, [name, *row.cells]) for name, row in zip(parts.nodes, rows, strict=True))
        return Sheet([Row(rows[0].line, ["", *parts.nodes]), *labelled], " ")
    return Sheet([row for row in rows if row.cells], " ")


def _successors(tail: str, value: ast.expr) -> list[Row]:
    if (pairs := _pairs(value)) is not None:
        return [Row(key.lineno, list(filter(None, [tail, _text(key), _cost(item)]))) for key, item in pairs]
    if (items := _items(value)) is None:
        raise _unused(value)
    rows = []
    for item in items:
        found = _successors(tail, item) if _pairs(item) is not None else [Row(item.lineno, [tail, *_row(item).cells])]
        if any(len(row.cells) not in (2, 3) for row in found):
            raise _unused(item)
        rows += found
    return rows


def _unwrapped(node: ast.expr) -> ast.expr:
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[inner]) if name in _WRAPPERS:
            return _unwrapped(inner)
    return node


def _items(node: ast.expr) -> list[ast.expr] | None:
    """A set keeps the order in which it is written."""
    match _unwrapped(node):
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return items
        case ast.Call(func=ast.Name(id=name), args=[], keywords=[]) if name in _WRAPPERS:
            return []
    return None


def _pairs(node: ast.expr) -> Pairs | None:
    pairs: Pairs
    match node:
        case ast.Dict(keys=keys, values=values) if all(keys):
            pairs = [(key, value) for key, value in zip(keys, values, strict=True) if key]
        case ast.Call(func=ast.Name(id="dict"), args=[], keywords=keywords):
            pairs = [(ast.copy_location(ast.Constant(each.arg), each), each.value) for each in keywords]
        case _:
            return None
    for name, count in Counter(_row(key).text for key, _ in pairs).most_common(1):
        if count > 1:
            raise InputError("json-repeated-field", name=name, line=node.lineno)
    return pairs


def _is_flat(node: ast.expr) -> bool:
    items = _items(node)
    return bool(items) and all(_items(item) is None for item in items or ())


def _row(node: ast.expr) -> Row:
    items = _items(node)
    return Row(node.lineno, [_cost(item) for item in ([node] if items is None else items) if _pairs(item) != []])


def _cost(node: ast.expr) -> str:
    """Or networkx's `{"weight": 3}`."""
    pairs = _pairs(node)
    if pairs and (len(pairs) > 1 or _text(pairs[0][0]) not in ("weight", "cost")):
        raise _unused(node)
    return _text(node) if pairs is None else _text(pairs[0][1]) if pairs else ""


def _text(node: ast.expr) -> str:
    """A name may be written without quotes."""
    match _unwrapped(node):
        case ast.Name(id=name) | ast.Attribute(attr=name) if name.lower() in _CONSTANTS:
            return _CONSTANTS[name.lower()]
        case ast.Name(id=name):
            return name
        case ast.Constant() | ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float())) as constant:
            value = ast.literal_eval(constant)
            if not isinstance(value, int) or abs(value) < 1e30:
                return "-" if value is None else clean_name(str(value))
    raise _unused(node)


def _unused(node: ast.expr | ast.stmt) -> InputError:
    return InputError("literal-unused", line=node.lineno)

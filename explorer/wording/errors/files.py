"""Why a file can't be read. `describe` puts the file and the line in front."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return _any_file() | _problem_files() | _boards() | _tables() | _graphs() | _pddl() | _tsplib()


def _any_file() -> dict[str, str]:
    return {
        "file-missing": tr("There is no such file."),
        "file-unreadable": tr("The file can't be read: {detail}."),
        "file-empty": tr("There is nothing to read: it is empty."),
        "file-binary": tr("This is not a text file."),
        "file-workbook": tr("This is a workbook, document or archive. Save the table as CSV, or paste its cells."),
        "file-encoding": tr("The text's encoding can't be read. Save the file as UTF-8."),
        "file-unknown": tr("No board, graph, blocks problem or tour was found in this text."),
        "file-unexpected": tr("“{value}” was not expected here."),
        "file-ends-early": tr("The text ends too early. Is a closing bracket missing?"),
        "file-parser-says": tr("The graph is broken: {detail}."),
        "file-too-large": tr("The text is larger than the limit of {limit} MB."),
        "file-too-deep": tr("Brackets or elements are nested deeper than the limit of {limit}."),
        "file-too-many-edges": tr("The graph has more edges than the limit of {limit}."),
        "file-too-many-cells": tr("The matrix has more cells than the limit of {limit}. Write it as a list of edges."),
        "file-too-many-attributes": tr("A node or an edge has more attributes than the limit of {limit}."),
        "file-too-many-cities": tr("The tour has {count} cities, and the limit is {limit}."),
        "tour-has-no-goal": tr("A tour ends where it starts, so it takes no goal."),
    }


def _problem_files() -> dict[str, str]:
    return {
        "format-newer": tr("The file is in format {found}, and this version reads format {known}. Update the program."),
        "format-invalid": tr("“format” must be the number 1, not {value}."),
        "json-not-a-problem": tr("A problem file is a JSON object with “kind” and the fields of that kind."),
        "json-comma": tr("A comma or a closing bracket is missing before “{value}”."),
        "json-colon": tr("A colon is missing before “{value}”."),
        "json-quotes": tr("A field's name must be in straight double quotes: “{value}”."),
        "json-value": tr("A number, a list or text in straight double quotes was expected, not “{value}”."),
        "json-open-text": tr("Text in quotes is not closed, or holds a tab or a line break."),
        "json-trailing-comma": tr("JSON allows no comma after the last item."),
        "json-comment": tr("JSON allows no comments. Put remarks in the field “about”."),
        "json-huge-number": tr("A number has too many digits."),
        "json-repeated-field": tr("The field “{name}” is given twice."),
        "json-not-text": tr("“{name}” must be text in quotes."),
        "json-position": tr("A position is a name with two numbers, not {value}."),
    }


def _boards() -> dict[str, str]:
    return {
        "board-missing": tr("No board was found. Type one as 283164705, or row by row: 2 8 3/1 6 4/7 0 5."),
        "board-bad-cell": tr("“{value}” is neither a tile's number nor a blank (0, _, * or -)."),
        "board-ragged": tr("This row's length is {found} and the first row's is {expected}. Write the blank as 0."),
        "board-shape": tr("The number of cells, {count}, makes no square. Put / between the rows."),
        "board-one-expected": tr("There are two boards here, and one is needed."),
        "board-two-ways": tr("The boards may be side by side or stacked. Put one below the other, with an empty line."),
    }


def _tables() -> dict[str, str]:
    return {
        "table-quote": tr("A quotation mark is not closed."),
        "table-no-ends": tr("An edge needs two columns of nodes. Name the columns from, to and cost."),
        "table-end-missing": tr("The row “{value}” lacks one end of its edge."),
        "table-third-node": tr("The row names a third node, “{name}”. Write one edge in each row: from, to, cost."),
        "table-extra-cell": tr("The row has too many cells: {found}, not {expected}. Is a decimal comma unquoted?"),
        "matrix-row-name": tr("The row “{name}” is repeated, or no column has its name."),
        "matrix-column-name": tr("The column “{name}” is repeated, or no row has its name."),
        "cost-not-number": tr("“{value}” is not a number."),
        "cost-below-zero": tr("The cost {value} is negative."),
        "cost-missing": tr("This edge has no cost, though others do. Add one, or choose a default (--default-cost)."),
        "cost-units": tr("“{value}” and “{other}” are in different units."),
        "cost-ambiguous": tr("“{value}” may be a fraction or thousands. Choose the decimal mark (--decimal)."),
        "cost-which": tr("The costs may be in any of these: {names}. Choose one (--cost)."),
        "cost-unknown": tr("There are no costs in “{name}”. Choose from: {names}."),
    }


def _graphs() -> dict[str, str]:
    return {
        "file-no-edges": tr("The graph has no edges."),
        "file-graph-count": tr("The file must hold one graph, not {count}."),
        "edge-unknown-end": tr("The file has no node “{name}”."),
        "node-id-repeated": tr("Two nodes have the number “{name}”."),
        "gml-structure": tr("In GML each node is a list with one id, and each edge a list with one source and target."),
        "graphml-hyperedge": tr("An edge must join two nodes: hyperedges are not supported."),
        "xml-syntax": tr("The XML is broken: {detail}."),
        "xml-entities": tr("The XML defines entities, which are not expanded. Remove its DOCTYPE."),
        "xml-unknown": tr("This XML is neither GraphML nor an AIspace search graph: it begins with “{tag}”."),
    }


def _pddl() -> dict[str, str]:
    return {
        "pddl-domain": tr("This is a PDDL domain. Open a problem, the file with :init and :goal."),
        "pddl-section": tr("The PDDL problem has no {name}."),
        "pddl-unsupported": tr("“{name}” can't be used here. Only blocks-world facts are read: (on A B), (ontable A)."),
        "pddl-undeclared": tr("Block {name} is not among the :objects."),
        "pddl-unplaced": tr("At the start, block {name} is neither on the table nor on a block."),
        "pddl-two-supports": tr("Block {name} rests on two things."),
        "pddl-two-loads": tr("Two blocks rest on block {name}."),
        "pddl-circle": tr("Block {name} is in a circle of blocks that rest on each other."),
        "pddl-clear": tr("The goal calls block {name} clear, yet lets a block rest on it. Say where every block goes."),
    }


def _tsplib() -> dict[str, str]:
    return {
        "tsplib-missing": tr("The TSPLIB file has no {name}."),
        "tsplib-unsupported": tr("This is not supported in a TSPLIB file: {name} {value}"),
        "tsplib-count": tr("{name} has the wrong count of numbers: {found}, not {expected}."),
    }

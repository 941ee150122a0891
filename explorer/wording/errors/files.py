"""Why a file can't be read. `describe` puts the file and the line in front."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return (
        _any_file()
        | _problem_files()
        | _boards()
        | _tables()
        | _mazes()
        | _lines()
        | _estimates()
        | _graphs()
        | _pddl()
        | _tsplib()
    )


def _any_file() -> dict[str, str]:
    return {
        "file-missing": tr("There is no such file."),
        "file-unreadable": tr("The file can't be read: {detail}."),
        "file-empty": tr("There is nothing to read: it is empty."),
        "file-binary": tr("This is not a text file."),
        "file-workbook": tr(
            "This is a document, an archive or a workbook that can't be read. Paste its table instead."
        ),
        "file-other-format": tr("{name} files are not read. Save the problem as a table, GraphML or DOT, or type it."),
        "file-which-kind": tr("This text can be read in more than one way: {kinds}. Choose one (--read-as)."),
        "file-not-that-kind": tr("A table can't be read as {name}. Choose from: {kinds}."),
        "file-which-sheet": tr("The workbook has several sheets: {names}. Choose one (--sheet)."),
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
        "tour-needs-matrix": tr("A tour is read from a square matrix of distances, and this text is none."),
        "tour-distance-missing": tr("A tour needs a distance between every two cities, and this one is missing."),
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
        "json-field-slip": tr("The field “{name}” would not be used. If it means “{other}”, write that."),
        "json-field-of-method": tr("“{name}” is a part of the method, so it belongs inside the field “method”."),
        "json-field-of-kind": tr("This kind of problem has no “{name}”. Remove the field, or change “kind”."),
        "json-not-text": tr("“{name}” must be text in quotes."),
        "json-position": tr("A position is a name with two numbers, not {value}."),
    }


def _boards() -> dict[str, str]:
    return {
        "board-missing": tr("No board was found. Type one as 283164705, or row by row: 2 8 3/1 6 4/7 0 5."),
        "board-bad-cell": tr("“{value}” is neither a tile's number nor a blank (0, _, * or -)."),
        "board-ragged": tr("This row's length is {found} and the first row's is {expected}. Write the blank as 0."),
        "board-shape": tr("The number of cells, {count}, makes no square. Put / between the rows."),
        "board-size-line": tr("This line gives another size than the board's, which is {rows}×{columns}."),
        "board-extra-numbers": tr("“{value}” has numbers beside the board. Leave only its tiles."),
        "board-only-goal": tr("The only board is captioned as the goal. Add the start, or give it with --start."),
        "board-one-expected": tr("There are two boards here, and one is needed."),
        "board-too-many": tr("The boards here number {count}. A file holds one start, and perhaps its goal."),
        "board-two-ways": tr("The boards may be side by side or stacked. Put one below the other, with an empty line."),
    }


def _mazes() -> dict[str, str]:
    return {
        "maze-ragged": tr("This row's length is {length}, and that of the others is {expected}."),
        "maze-sign": tr("Column {column} holds “{value}”. This maze may hold only these: {known}"),
        "maze-extra-line": tr(
            "“{value}” is neither a row of the maze, its size nor a title. Mark the start with S and the goal with G."
        ),
        "map-heading": tr("A Moving AI map begins with four lines: type octile, its height, its width, and map."),
        "map-height": tr("The map's rows number {found}, and its heading says {expected}."),
    }


def _tables() -> dict[str, str]:
    return {
        "table-quote": tr("A quotation mark is not closed."),
        "table-no-ends": tr("An edge needs two columns of nodes. Name the columns from, to and cost."),
        "table-end-missing": tr("The row “{value}” lacks one end of its edge."),
        "table-third-node": tr("The row names a third node, “{name}”. Write one edge in each row: from, to, cost."),
        "table-extra-cell": tr("The row has too many cells: {found}, not {expected}. Is a decimal comma unquoted?"),
        "table-of-numbers": tr(
            "This table of numbers, {rows} by {columns}, is neither a board, a square matrix with an empty diagonal, "
            "nor a list of edges. If it lists edges, name the columns from, to and cost."
        ),
        "matrix-short-row": tr("The row has too few cells: {found}, not {expected}. Write - for no edge."),
        "matrix-half": tr("Only half of the matrix has edges. Say whether they run one way or both (--edges)."),
        "matrix-zeros-unclear": tr("The matrix has both zeros and gaps. Say whether a zero is no edge (--zeros)."),
        "matrix-names-or-costs": tr(
            "The first row may name the nodes or hold distances. "
            "For names, write a word in the corner. For distances, write 0 on the diagonal."
        ),
        "matrix-row-name": tr("The row “{name}” is repeated, or no column has its name."),
        "matrix-column-name": tr("The column “{name}” is repeated, or no row has its name."),
        "cost-not-number": tr("“{value}” is not a number."),
        "cost-date": tr("“{value}” is a date or a time, not a number. Excel turns 1.5 into a date: type it again."),
        "cost-below-zero": tr("The cost {value} is negative."),
        "cost-missing": tr("This edge has no cost, though others do. Add one, or choose a default (--default-cost)."),
        "cost-units": tr("“{value}” and “{other}” are in different units."),
        "cost-ambiguous": tr("“{value}” may be a fraction or thousands. Choose the decimal mark (--decimal)."),
        "cost-which": tr("The costs may be in any of these: {names}. Choose one (--cost)."),
        "cost-whether": tr("The numbers in “{names}” may or may not be costs. Choose that, or none (--cost)."),
        "cost-unknown": tr("There are no costs in “{name}”. Choose from: {names}."),
    }


def _lines() -> dict[str, str]:
    return {
        "direction-unknown": tr("The file doesn't say whether edges run one way or both. Choose one (--edges)."),
        "direction-value": tr("“{value}” in “{name}” names no direction. Write yes or no, or directed or undirected."),
        "line-unused": tr("“{value}” is neither an edge, a value of h nor a title. Mend it, or put # before the line."),
        "line-between-edges": tr("“{value}” may begin another graph. Keep one graph, or put # before the line."),
        "line-ends-or-edge": tr("“{value}” may be the start and goal, or an edge without a cost. Choose one (--pair)."),
        "line-counts-or-edge": tr("“{value}” may count the nodes and edges, or be an edge. Choose one (--pair)."),
        "count-wrong": tr("“{value}” is not the number of nodes or rows that the file has. Is a line missing?"),
        "successors-or-costs": tr(
            "Every second number may be a cost or another successor. Choose one (--cost alternate, or --cost none)."
        ),
        "literal-syntax": tr("The list or dictionary is broken. Is a comma, a bracket or a quotation mark missing?"),
        "literal-unused": tr("This is not a part of the graph, its start, its goal or h. Only plain values are read."),
    }


def _estimates() -> dict[str, str]:
    return {
        "h-unknown-node": tr("h is given for “{name}”, but the graph has no such node."),
        "h-twice": tr("The node “{name}” has two different values of h."),
        "h-row": tr("“{value}” is not a node and its h. In a wider table, name one column h."),
        "h-which-end": tr("The column “{name}” may give h of either end of an edge. Choose one (--h-of)."),
        "h-neither-end": tr("The column “{name}” gives one node different values of h, whichever end it describes."),
        "h-table-empty": tr("No values of h were found. Write a node and a number in each row."),
        "h-table-no-graph": tr("Only a graph takes a table of h."),
    }


def _graphs() -> dict[str, str]:
    return {
        "file-no-edges": tr("The graph has no edges."),
        "file-graph-count": tr("The file must hold one graph, not {count}."),
        "edge-unknown-end": tr("The file has no node “{name}”."),
        "names-alike": tr("“{name}” is typed both in Latin and in Cyrillic letters. Use one spelling for one node."),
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

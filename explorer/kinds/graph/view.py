"""Graphs in the application."""

from explorer.i18n import tr, trn
from explorer.kind_view import PlacesView, TitledWords, Words
from search.kinds.graph.problem import Graph

MOST_NAMED = 20
MOST_NODES, MOST_EDGES = 30, 100  # The labels of a larger graph could not be read in a corner of the screen.


class GraphView(PlacesView):
    painter = "painter:GraphPainter"
    paper = "paper:GraphPaper"
    editor = "editor:GraphEditor"
    statement_height = 280
    formula_examples = ("0.5*table", "min(table, 10)")

    def name(self) -> str:
        return tr("Graph")

    def examples(self) -> TitledWords:
        return {
            "cheaper-path": (
                tr("A cheaper path (after fig. 8.6)"),
                tr("At step 2, g of v2 falls from 7 to 6 and its pointer turns to v1. Breadth-first settles for 7."),
            ),
            "reopening": (
                tr("Reopening"),
                tr("h is admissible but not consistent, so C is closed too early and comes back to OPEN at step 3."),
            ),
            "romania": (
                tr("Roads of Romania"),
                tr(
                    "On Russell and Norvig's map, A* finds the route of 418 km. Greedy search is quicker but finds 450."
                ),
            ),
            "process-tree": (
                tr("Any leaf is a goal"),
                tr("A tree of process choices has two cheapest branches, ending at K and at L."),
            ),
            "several-starts": (
                tr("Several starts and goals"),
                tr("Both starts enter OPEN, and the nearest goal wins."),
            ),
            "ties": (
                tr("Ties"),
                tr("C, D and B all reach g = 2. B got there last, by replacing its older node, so it is taken last."),
            ),
            "decimal-tie": (tr("Decimal costs"), tr("0.1 + 0.2 ties with 0.3 exactly, and the tie goes to the goal.")),
            "cut-then-reopened": (
                tr("Cut off, then reopened"),
                tr("C is cut at the depth limit, then reached higher up and expanded, so the failure is proved."),
            ),
        }

    def heuristic_titles(self) -> Words:
        return {"table": tr("Given h")}

    def heuristic_definitions(self) -> Words:
        return {"table": tr("h is written beside each node.")}

    def is_empty_heuristic(self, problem: Graph, heuristic: str | None) -> bool:
        return heuristic == "table" and not problem.h

    def goal_text(self, problem: Graph) -> str:
        more = "…" * (len(problem.goal) > MOST_NAMED)
        return tr("any leaf") if problem.goal == "leaves" else ", ".join(problem.goal[:MOST_NAMED]) + more

    def reading_texts(self, count: int) -> Words:
        return {
            "nodes": trn("{n} node", "{n} nodes", count),
            "edges": trn("{n} edge", "{n} edges", count),
            "directed": tr("directed"),
            "undirected": tr("undirected"),
            "from": tr("From"),
            "to": tr("To"),
            "cost": tr("Cost"),
            "h-from": tr("h(from)"),
            "h-to": tr("h(to)"),
            "columns": tr("Edges run from the column “{tail}” to the column “{head}”."),
            "names-from": tr("Nodes are named by their “{attribute}”."),
            "names-repeat": tr("Nodes are named by their ids, since their “{attribute}” repeats."),
            "costs-from": tr("Costs are taken from “{name}”."),
            "costs-from-column": tr("Costs are taken from column {name}."),
            "no-costs": tr("No costs are read, so every edge costs 1."),
            "costs-filled": tr("Edges without a cost ({count}) are given {value}."),
            "lines-counts": tr("Lines that count the nodes or edges: {lines}."),
            "edges-invisible": tr("Invisible edges ({count}) are left out."),
            "h-read": tr("h is given for every node."),
            "h-partly-read": tr("Nodes without a value of h ({missing}) have h = 0."),
            "h-of-from": tr("The column “{name}” gives h of the node where the edge begins."),
            "h-of-to": tr("The column “{name}” gives h of the node where the edge ends."),
        }

    def errors(self) -> Words:
        return {
            "bad-edge": tr("Edge {number} must be two nodes and a cost, not “{value}”."),
            "unknown-node": tr("The graph has no node “{value}”."),
            "no-start": tr("The graph has no start node. Mark one, or name it with --start."),
            "no-goal": tr("The graph has no goal node. Mark one, or name it with --goal."),
        }

    def unsolvable_reasons(self) -> Words:
        return {
            "reachable": tr("Unsolvable: no path leads from a start to a goal."),
            "no-start": tr("Mark a start node."),
            "no-goal": tr("Mark a goal node."),
        }

    def verdict(self, problem: Graph) -> tuple[str, str]:
        to_do = {"no-start": tr("Pick a node and tick Start."), "no-goal": tr("Pick a node and tick Goal.")}
        if (reason := problem.solvability().reason) not in to_do:
            return super().verdict(problem)
        return to_do[reason] if problem.nodes else tr("The graph is empty."), "info"

    def bulk(self, problem: Graph) -> int:
        return len(problem.edges)

    def has_map(self, problem: Graph) -> bool:
        return 0 < len(problem.nodes) <= MOST_NODES and len(problem.edges) <= MOST_EDGES

    def new_problem(self, example: Graph) -> Graph:
        return Graph()

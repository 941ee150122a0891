"""What audits, strength tests and comparisons found, for the window and the command line."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

from explorer.catalog import view_of
from explorer.i18n import grouped, tr, trn
from explorer.wording.names import heuristic_name, method_name, number
from explorer.wording.outcomes import partial_text
from explorer.wording.steps import brief_number

if TYPE_CHECKING:
    from search.lab.audit import Audit
    from search.lab.compare import Comparison
    from search.lab.strength import Contender, Strength
    from search.methods.method import Method
    from search.problems.problem import Problem

MISSING = "—"


class Figure(NamedTuple):
    title: str
    meaning: str


def figures() -> dict[str, Figure]:
    """The columns of a comparison."""
    return {
        "cost": Figure(tr("Cost"), tr("The cost of the solution found.")),
        "excess": Figure(tr("Over optimum"), tr("Cost − optimum. Blank where the optimum took too long to find.")),
        "steps": Figure(
            tr("Steps"), tr("Iterations of the main loop: each takes one node, whether or not it is expanded.")
        ),
        "expanded": Figure(tr("Expanded"), tr("Nodes whose successors were asked for.")),
        "generated": Figure(tr("Generated"), tr("Nodes that expansions put on OPEN. Dropped repeats don't count.")),
        "reopened": Figure(tr("Reopened"), tr("States that went back from CLOSED to OPEN.")),
        "children": Figure(tr("Children"), tr("All successors of the expanded nodes, dropped repeats included.")),
        "dead_ends": Figure(tr("Dead ends"), tr("Nodes taken that are no goal and put nothing on OPEN.")),
        "peak_stored": Figure(tr("Most in memory"), tr("The most nodes that the method holds in memory at once.")),
        "peak_open": Figure(tr("Longest OPEN"), tr("The greatest length of OPEN.")),
        "memory": Figure(
            tr("Memory"), tr("Stored nodes × the bytes of one. A method without CLOSED stores only OPEN and a path.")
        ),
        "seconds": Figure(tr("Time"), tr("Wall time of the search, without compiling or building tables.")),
        "seconds_per_h": Figure(tr("Time per h"), tr("Time ÷ calls, timed apart on states that the run generated.")),
        "penetrance": Figure(tr("Penetrance"), tr("P = L ÷ T: the moves of the solution over the nodes generated.")),
        "branching": Figure(
            tr("Branching"),
            tr("The effective branching factor: the B for which B + B² + … + Bᴸ = T, with L moves and T generated."),
        ),
    }


def figure_text(name: str, value: float | None) -> str:
    if value is None:
        return MISSING
    if name == "memory":
        return _scaled(value, {1e9: tr("{x} GB"), 1e6: tr("{x} MB"), 1e3: tr("{x} kB"), 1: tr("{x} B")})
    if name.startswith("seconds"):
        return _scaled(value, {1: tr("{x} s"), 1e-3: tr("{x} ms"), 1e-6: tr("{x} µs"), 1e-9: tr("{x} ns")})
    if name == "branching":
        return f"{value:.2f}".replace(".", number(0.5)[1])  # The language's decimal mark.
    if name == "penetrance":
        return _three_digits(value)
    if name in ("cost", "excess"):
        return brief_number(value)
    return grouped(round(value)) if value >= 100 else number(round(value, 1))


def _three_digits(value: float) -> str:
    return number(float(f"{value:.3g}"))


def _scaled(value: float, units: dict[float, str]) -> str:
    size = next((size for size in units if value >= size), min(units))
    return units[size].format(x=_three_digits(value / size))


def outcome_name(outcome: str) -> str:
    return {
        "solved": tr("solved"),
        "no-solution": tr("no solution"),
        "depth-limit": tr("depth limit"),
        "budget": tr("out of budget"),
        "stuck": tr("stuck"),
    }[outcome]


def method_labels(found: Comparison) -> list[str]:
    """Names that tell the methods apart."""
    names = [method_name(method, _problem_with_h(found, method)) for method in found.methods]
    return [name if names.count(name) == 1 else f"{name} [{i + 1}]" for i, name in enumerate(names)]


def _problem_with_h(found: Comparison, method: Method) -> Problem:
    """Or the first if none has one, so that the label says h = 0 only when that holds throughout."""
    problems = (case.problem for case in found.cases)
    with_h = (each for each in problems if not view_of(each.kind).is_empty_heuristic(each, method.heuristic))
    return next(with_h, found.cases[0].problem)


def comparison_notes(found: Comparison) -> list[str]:
    notes = [tr("Figures are means over the solved runs.")] if len(found.cases) > 1 else []
    left_out = Counter(run.outcome for runs in found.runs for run in runs if run.outcome != "solved")
    if left_out:
        causes = "; ".join(f"{outcome_name(outcome)}: {grouped(count)}" for outcome, count in left_out.items())
        notes.append(
            trn("{n} run is left out ({causes}).", "{n} runs are left out ({causes}).", left_out.total(), causes=causes)
        )
    if left_out.keys() - {"no-solution"}:
        notes.append(tr("A method looks better than it is when its unfinished runs are left out."))
    unknown = sum(runs[0].optimum is None and any(run.outcome == "solved" for run in runs) for runs in found.runs)
    if unknown and found.goes_by_depth:
        notes.append(
            trn(
                "The figures by depth also leave out {n} problem whose optimum is unknown.",
                "The figures by depth also leave out {n} problems whose optimum is unknown.",
                unknown,
            )
        )
    return notes + [partial_text()] * any(case.problem.partial for case in found.cases)


def admissible_text(audit: Audit) -> str:
    if audit.admissible:
        return trn("Admissible: h ≤ h* on all of {n} state.", "Admissible: h ≤ h* on all {n} states.", audit.states)
    if audit.admissible is None:
        return trn("h ≤ h*: no counterexample in {n} state.", "h ≤ h*: no counterexample in {n} states.", audit.states)
    return trn(
        "Not admissible: h > h* on {count} of {n} state.",
        "Not admissible: h > h* on {count} of {n} states.",
        audit.states,
        count=grouped(audit.overestimated),
    )


def consistent_text(audit: Audit) -> str:
    if audit.consistent:
        return tr("Consistent: along no move does h fall by more than the move costs.")
    if audit.consistent is None:
        return trn(
            "h ≤ cost + next h: no counterexample in {n} move.",
            "h ≤ cost + next h: no counterexample in {n} moves.",
            audit.moves,
        )
    if audit.inconsistent:
        return trn(
            "Not consistent: h falls by more than the cost along {count} of {n} move.",
            "Not consistent: h falls by more than the cost along {count} of {n} moves.",
            audit.moves,
            count=grouped(audit.inconsistent),
        )
    if audit.goals_above_zero:
        return tr("Not consistent: h is not 0 at a goal.")
    return tr("Not consistent, since it overestimates.")


def scope_text(found: Audit | Strength) -> str:
    if found.problem.partial:
        return partial_text()
    if found.exhaustive:
        return tr("Every state that the start can reach was tested.")
    return tr("The space is too large to test whole. This is a sample, so it can refute but not prove.")


def accuracy_text(audit: Audit) -> str:
    if audit.accuracy is None:
        return ""
    return tr("On average h is {share} % of h*.", share=number(round(100 * audit.accuracy, 1)))


def contender_name(result: Strength, contender: Contender) -> str:
    return heuristic_name(contender.heuristic, result.problem)


def strength_text(result: Strength) -> str:
    lead = result.stronger or 0
    one, other = result.contenders[lead], result.contenders[1 - lead]
    facts = {"one": contender_name(result, one), "other": contender_name(result, other)}
    facts |= {"more": grouped(one.greater), "less": grouped(other.greater), "all": grouped(result.states)}
    if result.heuristically_stronger:
        return tr(
            "“{one}” is heuristically stronger than “{other}”: "
            "both are admissible, and it is strictly greater on every non-goal state ({all})."
        ).format(**facts)
    return {
        "strict": tr("“{one}” is strictly greater than “{other}” on every non-goal state tested ({all})."),
        "at-least": tr(
            "“{one}” is at least “{other}” on every non-goal state tested, but not strictly: "
            "it is greater on {more} of {all}."
        ),
        "equal": tr("“{one}” and “{other}” are equal on every non-goal state tested ({all})."),
        "neither": tr(
            "Neither is stronger. Non-goal states: {all}; “{one}” is greater on {more}, “{other}” on {less}."
        ),
    }[result.relation].format(**facts)


def effect_text(name: str, contender: Contender) -> str:
    counts = {"all": grouped(contender.trace.expanded), "only": grouped(len(contender.only))}
    return tr("Expanded by A* with {name}: {all}; only with it: {only}.", name=name, **counts)


def strength_notes(result: Strength) -> str:
    notes = [scope_text(result)]
    for contender in result.contenders:
        name = contender_name(result, contender)
        if contender.overestimates:
            notes.append(tr("“{name}” overestimates, so A* with it may miss the optimum.", name=name))
        if contender.trace.outcome == "budget":
            notes.append(tr("A* with “{name}” ran out of budget, so the lists of nodes are not final.", name=name))
    return " ".join(notes)

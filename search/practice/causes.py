"""Names the cause of a wrong order of expansion, by finding faulty programs that print the whole of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any, NamedTuple

from search.common.progress import Progress
from search.errors import InputError
from search.methods.algorithms import ALGORITHMS
from search.methods.method import CHOICES, Method
from search.practice.answers import Entry
from search.practice.marking import is_right
from search.practice.programs import ANY, G_RULES, REPEATS, TIES, Execution, Node, Program, Space, is_modelled
from search.practice.values import ValueCheck, agrees, hand_heuristics
from search.problems.problem import Problem

CAUSES = (
    *("blank-counted", "other-heuristic", "other-goal", "other-algorithm", "move-order", "ties"),
    *("goal-test", "repeats", "no-reopening"),
)

LINES_PER_FAULT = 3
"""Enough faults together can print any short list, so each must be borne out by this many lines."""
LEAST_BEGINNING = 8
"""An answer this long may be just the beginning of what a program prints, as it is when the program never stops."""


class Fault(NamedTuple):
    cause: str
    setting: str
    """A field of `Program`."""
    value: Any


Explanation = tuple[Fault, ...]
"""Faults that together reproduce an answer."""


def causes_of(explanations: Sequence[Explanation]) -> list[str]:
    return list(dict.fromkeys(fault.cause for faults in explanations for fault in faults))


def by_causes(explanations: Sequence[Explanation]) -> list[list[Explanation]]:
    """Those with the same causes together, such as several orders of moves."""
    groups = defaultdict(list)
    for faults in explanations:
        groups[frozenset(causes_of([faults]))].append(faults)
    return list(groups.values())


def explain_order(
    problem: Problem, method: Method, entries: Sequence[Entry], any_tie: bool = False, progress: Progress | None = None
) -> list[Explanation]:
    """The explanations with the fewest faults. `method` comes from `choose`, and the entries' values are named."""
    finder = _FaultFinder(problem, method, entries, any_tie, progress)
    found = finder.by_programs() if is_modelled(method) else finder.by_engine()
    return sorted(found, key=lambda faults: sorted(CAUSES.index(fault.cause) for fault in faults))


def with_faults(program: Program, faults: Explanation) -> Program:
    return program._replace(**{fault.setting: fault.value for fault in faults})


class _FaultFinder:
    def __init__(
        self, problem: Problem, method: Method, entries: Sequence[Entry], any_tie: bool, progress: Progress | None
    ) -> None:
        self._problem, self._entries, self._progress = problem, entries, progress
        self._space, self._check = Space(problem, method), ValueCheck(problem)
        self._own = Program.following(problem, method, any_tie)
        self._h = [(entry.state, value.number) for entry in entries for value in entry.values if value.name == "h"]
        self._h_fits: dict[Any, bool] = {}
        self._may_stop_early = self._stopped_early = False

    # The faults.

    def _rule_faults(self) -> Iterator[Fault]:
        """All but those that only settle ties."""
        own, method, problem = self._own, self._own.method, self._space.problem
        yield Fault("blank-counted", "counts_blank", True)
        for name in hand_heuristics(problem):
            yield Fault("other-heuristic", "heuristic", name)
        # Any list ends somewhere. It shows a goal only if h has come down to 0 there.
        last = self._h[-1][0] if self._h and method.uses_h and self._h[0][1] > self._h[-1][1] == 0 else None
        for other in dict.fromkeys(self._space.notation.other_goals(last)):
            if other != problem:
                yield from (Fault("other-goal", setting, other) for setting in ("goal", "aim"))
        for algorithm in ALGORITHMS:
            if algorithm != method.algorithm:
                other_method = Method(algorithm, direction=method.direction, conventions=method.conventions)
                limit = method.depth_limit if other_method.takes("depth_limit") else None
                yield Fault("other-algorithm", "method", replace(other_method, depth_limit=limit))
        if method.traits.f == "g + h":
            yield Fault("other-algorithm", "g_in_f", False)
        yield from (Fault("other-algorithm", "g", rule) for rule in G_RULES)
        yield Fault("goal-test", "goal_test", "selection" if method.tests_on_generation else "generation")
        yield from (Fault("repeats", "repeats", rule) for rule in REPEATS)
        yield Fault("repeats", "move_to_front", not own.move_to_front)
        yield Fault("no-reopening" if own.reopen else "repeats", "reopen", not own.reopen)

    def _changes(self, faults: Iterator[Fault]) -> list[Fault]:
        return [fault for fault in faults if getattr(self._own, fault.setting) != fault.value]

    def _move_orders(self) -> list[Fault]:
        letters = self._space.notation.directions
        orders = map("".join, permutations(letters)) if letters else CHOICES["successor_order"]
        return self._changes(Fault("move-order", "move_order", order) for order in orders)

    def _tie_rules(self) -> list[Fault]:
        return [] if self._own.ties == ANY else self._changes(Fault("ties", "ties", rule) for rule in TIES)

    # Trying them.

    def by_programs(self) -> list[Explanation]:
        if not self._has_parents():
            return []
        if found := self._fewest_faults():
            return found
        self._may_stop_early = True
        is_cut_short = len(self._entries) < LEAST_BEGINNING or self._prints(self._own)
        return [] if is_cut_short or not self._stopped_early else self._fewest_faults()

    def _has_parents(self) -> bool:
        """No program takes a node before it has expanded a parent of it."""
        reached, moves = set(self._space.problem.starts), self._space.moves("given")
        for entry in self._entries:
            if entry.state not in reached:
                return False
            reached.update(child for child, _ in moves(entry.state))
        return True

    def _fewest_faults(self) -> list[Explanation]:
        """With ties left to the answer, one run tells whether any order of moves and any tie rule can help."""
        most, faults = max(1, len(self._entries) // LINES_PER_FAULT), self._changes(self._rule_faults())
        found: list[Explanation] = []
        possible: list[Explanation] = []
        for count in range(min(2, most) + 1):
            for rules in combinations(faults, count):
                program = with_faults(self._own, rules)
                if not self._may_combine(rules) or not self._prints(program._replace(ties=ANY)):
                    continue
                if self._prints(program):
                    found += [rules] * bool(rules)
                elif count < most and not any(set(fewer) < set(rules) for fewer in possible):
                    found += [(*rules, *more) for more in self._settling_ties(program, most - count)]
                possible.append(rules)
            if any(len(faults) <= count for faults in found):
                break
        found = list(filter(self._may_combine, found))
        fewest = min(map(len, found), default=0)
        return [faults for faults in found if len(faults) == fewest] or self._left_to_choice(possible, most)

    def _may_combine(self, faults: Explanation) -> bool:
        """Another algorithm differs in so much that, with a further fault, it needs twice the evidence."""
        settings = {fault.setting for fault in faults}
        weight = len(faults) * (2 if len(faults) > 1 and "other-algorithm" in causes_of([faults]) else 1)
        return len(settings) == len(faults) and (weight < 2 or weight * LINES_PER_FAULT <= len(self._entries))

    def _settling_ties(self, program: Program, most: int) -> list[Explanation]:
        ties = self._tie_rules() if program.method.best_first else []
        found: list[Explanation] = [(rule,) for rule in ties if self._prints(with_faults(program, (rule,)))]
        for rules in [(), *((rule,) for rule in ties if most > 1)]:
            if rules and any(len(faults) == 1 for faults in found):
                break
            if self._prints(with_faults(program, rules)._replace(move_order=ANY)):
                tried = ((order, *rules) for order in self._move_orders())
                found += [faults for faults in tried if self._prints(with_faults(program, faults))]
        return found

    def _left_to_choice(self, possible: Sequence[Explanation], most: int) -> list[Explanation]:
        """No fixed rule fits, but the answer may still differ only where nodes tie."""
        fewest = min(map(len, possible), default=most)
        if self._may_stop_early or fewest >= min(most, 2):
            return []
        found = []
        for rules in (rules for rules in possible if len(rules) == fewest):
            program = with_faults(self._own, rules)
            if not self._space.notation.directions and self._prints(program._replace(move_order=ANY)):
                found.append((*rules, Fault("move-order", "move_order", ANY)))
            elif program.method.best_first and self._own.ties != ANY:
                found.append((*rules, Fault("ties", "ties", ANY)))
        return list(filter(self._may_combine, found))

    def _prints(self, program: Program) -> bool:
        """A program lists the nodes that it cuts off, or none of them, or all but a first pass that does nothing."""
        if self._progress:
            self._progress(1)
        method = program.method
        if method.deepening and program.method is not self._own.method and program.repeats == self._own.repeats:
            program = program._replace(repeats="path")
        if not is_modelled(method) or not self._has_written_h(program):
            return False
        least_depths = (None, 0, 1) if method.deepening or method.depth_limit is not None else (None,)
        return any(self._lists(Execution(program, self._space), depth) for depth in least_depths)

    def _has_written_h(self, program: Program) -> bool:
        if not program.method.uses_h:
            return not (program.counts_blank or program.aim or program.heuristic != self._own.heuristic)
        h = self._space.estimate(program)
        if h not in self._h_fits:
            self._h_fits[h] = h is not None and all(agrees(written, h(state)) for state, written in self._h)
        return self._h_fits[h]

    def _lists(self, execution: Execution, cut_from: int | None) -> bool:
        """It stops at the first disagreement. Nodes that are cut off are listed from this depth on, if at all."""
        entries, used = self._entries, 0
        while node := execution.take(entries[used].state if used < len(entries) else None):
            if node.is_cut and (cut_from is None or node.depth < cut_from):
                continue
            if used == len(entries):
                self._stopped_early |= not node.is_goal
                return node.is_goal or self._may_stop_early
            if not self._is_entry(node, entries[used], execution):
                return False
            used += 1
        goal = execution.found
        if goal and not goal.closed and used < len(entries):  # It was recognised on generation.
            used += self._is_entry(goal, entries[used]._replace(open=None), execution)
        return used == len(entries)

    def _is_entry(self, node: Node, entry: Entry, execution: Execution) -> bool:
        if node.state != entry.state or (entry.values and self._check.wrong(entry.values, node.values)):
            return False
        return entry.open is None or self._check.open_differences(entry.open, execution.waiting()) == ([], [])

    def by_engine(self) -> list[Explanation]:
        """For the other methods: each single fault that the engine has an option for."""
        found: list[Explanation] = []
        for fault in (*self._changes(self._rule_faults()), *self._move_orders(), *self._tie_rules()):
            with suppress(InputError):  # It doesn't suit this problem or method.
                method, problem = _as_method(self._own.method, fault), self._problem
                problem = fault.value if fault.setting == "goal" else problem
                is_change = method != self._own.method or problem is not self._problem
                if is_change and is_right(problem, method, self._entries, self._own.ties == ANY, self._progress):
                    found.append((fault,))
        return found


def _as_method(method: Method, fault: Fault) -> Method:
    if fault.setting == "method":
        other: Method = fault.value
        return replace(other, heuristic=method.heuristic)
    if fault.setting == "heuristic":
        return replace(method, heuristic=fault.value) if method.uses_h else method
    option = "successor_order" if fault.setting == "move_order" else fault.setting
    changes = {option: fault.value} if hasattr(method.conventions, option) else {}
    return replace(method, conventions=replace(method.conventions, **changes))

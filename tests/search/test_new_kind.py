"""A kind that the library has never heard of gets searches, formulas, the lab and exercises from its own code alone."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest

from search import InputError, Method, Problem, audit, solve
from search.engine import space as engine
from search.engine.jit import implements
from search.exercises import RECIPES, Request, generate
from search.formulas.variables import state_variable
from search.kinds import KINDS
from search.problems.problem import Heuristic, Move, Solvability
from search.problems.recipe import Candidate, RandomRecipe
from tests.search.formula_values import estimate


class CounterSpace(NamedTuple):
    words: int
    goal: tuple


@implements(engine.successors, CounterSpace)
def _successors(space, state, avoid, children):
    count = 0
    for child in (state[0] + 1, state[0] * 2):
        if child <= space.goal[0]:
            count = engine.emit(children, count, 1, (child, 0, 0), 1, avoid)
    return count


@implements(state_variable, CounterSpace)
def _variable(space, number, state):
    return state[0] - (space.goal[0] if number else 0)


@dataclass(frozen=True)
class Counter(Problem):
    """Reach a number by adding 1 and doubling."""

    starts: tuple = ()
    goal: int = 0

    kind = "counter"
    default_heuristic = "zero"
    state_variables = ("value", "offset")

    @property
    def heuristics(self):
        return {"zero": Heuristic()}

    def is_goal(self, state):
        return state == self.goal

    def text(self, state):
        return str(state)

    def parse(self, text):
        return int(text)

    def move(self, state, child):
        return Move("add 1" if child == state + 1 else "double", state, child)

    def solvability(self):
        return Solvability(min(self.starts) <= self.goal, "counter")

    def encode(self, state):
        return state, 0, 0

    def decode(self, words):
        return int(words[0])

    def model(self, *_):
        return engine.Model(CounterSpace(1, self.encode(self.goal)), 1, 2)

    def to_json(self):
        return {"kind": self.kind, "starts": self.starts, "goal": self.goal}


class CounterRecipe(RandomRecipe):
    sizes = ((2, 100),)
    max_moves = 10
    heuristics = ("zero",)

    def usual_size(self, moves):
        return (64,)

    def usual_heuristic(self, request):
        return "zero"

    def check(self, request):
        pass

    def candidates(self, request, rng):
        while True:
            yield Candidate(Counter((1,), rng.randint(2, request.size[0])))


def fewest_moves_from_one(goal):
    """A doubling for each binary digit after the first, and an addition for each 1 among them."""
    return goal.bit_length() + goal.bit_count() - 2


def test_it_is_solved_from_the_best_of_its_starts():
    trace = solve(Counter((1, 11), 23))
    assert (list(trace.solution.states), trace.optimal) == ([11, 22, 23], True)


def test_formulas_see_the_variables_of_a_state():
    problem = Counter((1,), 23)
    assert estimate(problem, 5, "100*value - offset") == 518
    assert audit(problem, "offset < 0").admissible
    assert audit(problem, "-offset").overestimated == 11  # Only from 1 to 11 does a doubling save moves.
    with pytest.raises(InputError) as caught:
        solve(problem, Method("astar", "2*valeu"))
    assert caught.value.facts["suggestion"] == "value"


def test_its_recipe_gives_exercises_of_exactly_so_many_moves(monkeypatch):
    monkeypatch.setitem(KINDS, "counter", Counter)
    monkeypatch.setitem(RECIPES, "counter", CounterRecipe())
    goals = {exercise.problem.goal for exercise in generate(Request("counter", moves=6, count=5))}
    assert [fewest_moves_from_one(goal) for goal in goals] == [6] * 5

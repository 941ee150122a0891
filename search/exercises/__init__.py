"""Sets of exercises from a seed, each with a least-cost solution of exactly so many moves.

>>> exercises = generate(Request("tiles", moves=6, count=3, seed=1))
>>> [exercise.optimum.cost for exercise in exercises]
[6, 6, 6]
"""

from search.exercises.exercise import Answer, Exercise
from search.exercises.generator import generate
from search.exercises.request import TWISTS
from search.kinds.recipes import RECIPES
from search.problems.recipe import Request

__all__ = ["RECIPES", "TWISTS", "Answer", "Exercise", "Request", "generate"]

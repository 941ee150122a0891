"""The catalog of the kinds that have exercises. It is apart from the other, since only a teacher needs it loaded."""

from search.kinds.blocks.exercises import PlatformRecipe, TableRecipe
from search.kinds.graph.exercises import GraphRecipe
from search.kinds.grid.exercises import GridRecipe
from search.kinds.tiles.exercises import TilesRecipe
from search.problems.recipe import PuzzleRecipe, RandomRecipe

RECIPES: dict[str, PuzzleRecipe | RandomRecipe] = {
    "tiles": TilesRecipe(),
    "blocks": PlatformRecipe(),
    "table": TableRecipe(),
    "graph": GraphRecipe(),
    "grid": GridRecipe(),
}

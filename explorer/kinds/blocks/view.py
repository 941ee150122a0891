"""Both blocks worlds in the application: on platforms, and on a table."""

from explorer.i18n import tr, trn
from explorer.kind_view import PuzzleView, TitledWords, Words
from search.kinds.blocks.notation import PLATFORM_NAMES
from search.problems.problem import Move, Problem


class StacksView(PuzzleView):
    play_canvas = "canvas:BlocksCanvas"

    def heuristic_titles(self) -> Words:
        return {
            "misplaced": tr("Misplaced"),
            "obstruction": tr("Obstruction"),
            "deadlock": tr("Deadlocks"),
            "pdb": tr("Pattern database"),
        }

    def heuristic_definitions(self) -> Words:
        return {
            "deadlock": tr(
                "h is the number of blocks that must move, plus the fewest of them that must move twice. A block must "
                "move unless it and all under it are as in the goal. It waits for any block, itself too, that lies "
                "above something that is under it in the goal. Of blocks that wait in a circle, one must move twice."
            )
        }

    def play_instructions(self) -> str:
        return tr("Drag a top block, or choose it with the arrow keys and lift it with Space.")

    def variable_meanings(self, problem: Problem) -> Words:
        return {
            "misplaced": tr("1 if it is out of place, else 0"),
            "platform": tr("its platform, from 1 at the left"),
            "goal_platform": tr("its platform in the goal"),
            "height": tr("its height, from 1 at the bottom"),
            "goal_height": tr("its height in the goal"),
            "above": tr("the number of blocks above it"),
            "target_taken": tr("1 if another block is in its goal place, else 0"),
            "settled": tr("1 if it and all blocks under it are in place, else 0"),
        }

    def term_texts(self) -> Words:
        return {
            "misplaced": tr("Out of place ({pieces})"),
            "target-taken": tr("Goal place taken ({pieces})"),
            "must-move": tr("Must move ({pieces})"),
            "moves-twice": tr("A second move, to break a deadlock ({pieces})"),
            "above": tr("Under other blocks ({pieces})"),
        }

    def obstacle_texts(self) -> Words:
        return {
            "covered": tr("Block {other} lies on {piece}."),
            "there": tr("Block {piece} is there already."),
            "nowhere": tr("There is no such place for block {piece}."),
        }

    def reading_texts(self, count: int) -> Words:
        return {
            "block-count": trn("{n} block", "{n} blocks", count),
            "pddl-other-objects": tr("These objects are not blocks: {names}."),
            "blocks-anywhere": tr("The goal lets these blocks rest on anything: {names}."),
        }

    def errors(self) -> Words:
        return {
            "answer-bad-move": tr("“{value}” is not a move. Name a block, then where it goes: {example}."),
            "block-count": tr("There must be 1 to {limit} blocks, not {count}."),
            "bad-block-name": tr("A block's name can't hold a space or a slash: “{value}”."),
            "repeated-block": tr("Block {value} appears twice."),
            "block-not-in-goal": tr("Block {value} is in the start but not in the goal."),
            "block-not-in-start": tr("Block {value} is in the goal but not in the start."),
            "unequal-platforms": tr("The numbers of platforms differ: {start} in the start and {goal} in the goal."),
            "platform-count": tr("There must be {least} to {limit} platforms, not {count}."),
            "not-a-bottom-block": tr("Block {value} is not at the bottom of a goal stack."),
            "exercise-always-solvable": tr("Blocks can lack a solution only on two platforms."),
        }


class BlocksView(StacksView):
    painter = "painter:BlocksPainter"
    paper = "paper:BlocksPaper"
    editor = "editor:BlocksEditor"
    is_course_puzzle = True
    itemised_terms = ("above",)
    formula_examples = ("sum(misplaced * (1 + above + target_taken))", "sum(not settled)")

    def name(self) -> str:
        return tr("Blocks")

    def examples(self) -> TitledWords:
        return {
            "course-blocks": (
                tr("Three blocks (after fig. 8.7)"),
                tr(
                    "Press F10 twice and look at OPEN: three nodes tie at f = 6. The "
                    "smaller h goes first, then the older."
                ),
            ),
            "obstruction-overestimates": (
                tr("A heuristic that overestimates"),
                tr("With the Obstruction heuristic A* finds 7 moves. Choose Uniform cost, and it finds 6."),
            ),
            "ten-blocks": (
                tr("One tower of ten"),
                tr("It takes 22 moves. A strong heuristic, and the option to skip needless moves, make that quick."),
            ),
        }

    def heuristic_definitions(self) -> Words:
        return super().heuristic_definitions() | {
            "misplaced": tr("h is the number of blocks that are not on their goal platform at their goal height."),
            "obstruction": tr(
                "For each misplaced block, h adds 1, the blocks above it, and 1 if its goal place is taken."
            ),
            "pdb": tr("h comes from tables of the exact moves that separate groups of pieces need."),
        }

    def move_label(self, move: Move) -> str:
        return f"{move.piece}→{PLATFORM_NAMES[move.target]}"

    def move_text(self, move: Move) -> str:
        return tr("Block {block} to platform {platform}", block=move.piece, platform=PLATFORM_NAMES[move.target])

    def move_rules(self, successor_order: str) -> str:
        if successor_order == "alphabetical":
            return tr("A move costs 1. The alphabetical order of children: by block, then by target, left to right.")
        return tr("A move costs 1. The usual order of children: by source platform, then by target, left to right.")

    def unsolvable_reasons(self) -> Words:
        return {
            "two-platforms": tr(
                "Unsolvable: on two platforms the order {start} never changes, and the goal needs {goal}."
            ),
        }


class TableView(StacksView):
    painter = "painter:TablePainter"
    paper = "paper:TablePaper"
    editor = "editor:TableEditor"
    formula_examples = ("sum(not settled)", "sum(misplaced * (1 + above))")

    def name(self) -> str:
        return tr("Blocks on a table")

    def examples(self) -> TitledWords:
        return {
            "sussman": (
                tr("Sussman's anomaly"),
                tr(
                    "Whichever of “A on B” and “B on C” is achieved first must be "
                    "undone. The best plan interleaves them."
                ),
            ),
        }

    def heuristic_definitions(self) -> Words:
        return super().heuristic_definitions() | {
            "misplaced": tr("h is the number of blocks that don't rest on what they should.")
        }

    def move_label(self, move: Move) -> str:
        return f"{move.piece}↓" if move.target is None else f"{move.piece}→{move.target}"

    def move_text(self, move: Move) -> str:
        if move.target is None:
            return tr("Block {block} to the table", block=move.piece)
        return tr("Block {block} onto {target}", block=move.piece, target=move.target)

    def move_rules(self, successor_order: str) -> str:
        return tr("A move costs 1. The usual order of children: by block; to the table first, then onto each block.")

"""Problems stated as rules in the application."""

from dataclasses import replace

from explorer.i18n import tr, trn
from explorer.kind_view import Arrangement, KindView, TitledWords, Words
from explorer.wording.errors import describe
from search.errors import InputError
from search.kinds.rules.problem import Rules
from search.kinds.rules.statement import Rule
from search.problems.problem import Move


class RulesView(KindView):
    painter = "painter:RulesPainter"
    paper = "paper:RulesPaper"
    editor = "editor:RulesEditor"
    statement = "summary:RulesSummary"
    statement_height = 210
    editing = Arrangement("form", (468, 627, 255), (445, 185), (390, 240))
    formula_examples = ("2 * table", "max(table - 1, 0)")

    def name(self) -> str:
        return tr("Rules")

    def examples(self) -> TitledWords:
        return {
            "water-jugs": (
                tr("Water jugs"),
                tr("Measure 2 litres with jugs of 4 and 3. Click a move to see how it is written."),
            ),
            "missionaries": (
                tr("Missionaries and cannibals"),
                tr("Cannibals may never outnumber missionaries on a bank. That one rule leaves 16 states to reach."),
            ),
            "wolf-goat-cabbage": (
                tr("Wolf, goat and cabbage"),
                tr("The goat can't be left with the wolf or with the cabbage, so it must be brought back once."),
            ),
            "hanoi": (
                tr("Towers of Hanoi"),
                tr("h counts the discs that are not on the last peg. It never overestimates, but it helps little."),
            ),
            "four-queens": (
                tr("Four queens"),
                tr("A queen is placed in each row in turn. Watch depth-first search back out of its dead ends."),
            ),
            "lost-in-depth": (
                tr("Lost in the depths"),
                tr("Depth-first search passes 13 and goes on adding. Breadth-first search finds it in three moves."),
            ),
        }

    def worded_example(self, problem: Rules) -> Rules:
        words = _example_words()

        def worded(text: str) -> str:
            return words.get(text, text)

        moves = tuple(rule._replace(name=worded(rule.name)) for rule in problem.moves)
        pictures = {
            name: picture._replace(label=worded(picture.label), places=tuple(map(worded, picture.places)))
            for name, picture in problem.pictures
        }
        return replace(problem, moves=moves, pictures=pictures)

    def new_problem(self, example: Rules) -> Rules:
        return Rules({"a": (0, 9)}, {"a": 0}, "", (Rule(tr("move {number}", number=1)),))

    def heuristic_titles(self) -> Words:
        return {"table": tr("Given h")}

    def heuristic_definitions(self) -> Words:
        return {"table": tr("h is the formula that is stated with the rules.")}

    def is_empty_heuristic(self, problem: Rules, heuristic: str | None) -> bool:
        return heuristic == "table" and not problem.h

    def goal_text(self, problem: Rules) -> str:
        return problem.goal

    def summary(self, problem: Rules) -> str:
        return f"{problem.text(problem.start)} → {problem.goal}"

    def move_label(self, move: Move) -> str:
        return move.piece

    def move_text(self, move: Move) -> str:
        return move.piece

    def move_rules(self, successor_order: str) -> str:
        if successor_order == "alphabetical":
            return tr("Children come in the alphabetical order of their moves' names.")
        if successor_order == "reversed":
            return tr("Children come in the order of the moves, last first.")
        return tr("Children come in the order of the moves.")

    def play_instructions(self) -> str:
        return tr("Pick the next move.")

    def shows_costs(self, problem: Rules) -> bool:
        return any(rule.cost not in ("", "1") for rule in problem.moves)

    def variable_meanings(self, problem: Rules) -> Words:
        return {name: tr("from {low} to {high}", **values._asdict()) for name, values in problem.variables}

    def obstacle_texts(self) -> Words:
        return {
            "rules-when": tr("The condition of “{piece}” doesn't hold."),
            "rules-range": tr("“{piece}” would take a variable out of its range."),
            "rules-no-change": tr("“{piece}” would change nothing."),
            "rules-invalid": tr("“{piece}” would lead to a state that is not valid."),
        }

    def unsolvable_reasons(self) -> Words:
        return {"reachable": tr("Unsolvable: no state that can be reached is a goal.")}

    def verdict(self, problem: Rules) -> tuple[str, str]:
        try:
            solvable, reason, facts = problem.solvability_nearby()
        except InputError as error:
            return describe(error), "bad"
        if reason == "unknown":
            return tr("No goal is near the start. Run the search to look further."), "info"
        text = tr("Solvable.") if solvable else self.unsolvable_reasons()[reason]
        if "states" in facts:
            text += " " + trn("{n} state can be reached.", "{n} states can be reached.", facts["states"])
        return text, "good" if solvable else "bad"

    def errors(self) -> Words:
        return {
            "rules-no-goal": tr("Write the goal as a condition, such as a == 2."),
            "rules-not-whole": tr("A whole number was expected, not “{value}”."),
            "rules-value-limit": tr("A value can be from −{limit} to {limit}."),
            "rules-not-a-formula": tr("A formula in quotes was expected, not “{value}”."),
            "rules-bad-variable": tr("“{value}” can't name a variable. Use one word that begins with a letter."),
            "rules-bad-range": tr("A range is its least value and then its greatest, not {value}."),
            "rules-variable-count": tr("There must be 1 to {limit} variables, not {count}."),
            "rules-state-limit": tr("The ranges are too wide: a state must fit three words of 63 bits."),
            "rules-out-of-range": tr("{name} = {value} is outside its range, {low} to {high}."),
            "rules-state-length": tr("A state has one value for each of {known}."),
            "rules-no-value": tr("The variable “{name}” has no value."),
            "rules-unknown-variable": tr("There is no variable “{name}”. The variables are {known}."),
            "rules-bad-assignment": tr("Write a variable, “=” and its new value, not “{name}”."),
            "rules-assigned-twice": tr("The move sets “{value}” twice."),
            "rules-bad-for": tr("Write a name and its range, such as m = 0..2, not “{value}”."),
            "rules-move-count": tr("There can be {limit} moves at most, not {count}."),
            "rules-operator-count": tr("With every “for” written out, there can be {limit} moves at most."),
            "rules-text-limit": tr("With every “for” written out, the formulas can have {limit} characters at most."),
            "rules-long-name": tr("A name can be {limit} characters long at most."),
            "rules-unknown-field": tr("“{name}” means nothing here. The fields are {known}."),
            "rules-missing-field": tr("The field “{name}” is missing."),
            "rules-unknown-picture": tr("“{value}” is not a picture. Use one of these: {known}."),
            "rules-place-limit": tr("A token has a place for each value, and there can be {limit} places at most."),
            "rules-place-count": tr("The number of places must be {expected}, not {count}."),
            "rules-negative-count": tr("A variable that can be negative can't be drawn as a count."),
            "rules-same-name": tr("In the state {state}, several moves are named “{name}”. Write the states instead."),
        }


def _example_words() -> Words:
    """The names in the examples' files, in the user's language."""
    return {
        "fill A": tr("fill A"),
        "fill B": tr("fill B"),
        "empty A": tr("empty A"),
        "empty B": tr("empty B"),
        "pour A into B": tr("pour A into B"),
        "pour B into A": tr("pour B into A"),
        "west": tr("west"),
        "east": tr("east"),
        "M": tr("missionary")[0].upper(),
        "C": tr("cannibal")[0].upper(),
        "take {i}M {j}C": tr("take {i}M {j}C"),
        "return {i}M {j}C": tr("return {i}M {j}C"),
        "wolf": tr("wolf"),
        "goat": tr("goat"),
        "cabbage": tr("cabbage"),
        "row alone": tr("row alone"),
        "take the wolf": tr("take the wolf"),
        "take the goat": tr("take the goat"),
        "take the cabbage": tr("take the cabbage"),
        "disc 1 to peg {p}": tr("disc 1 to peg {p}"),
        "disc 2 to peg {p}": tr("disc 2 to peg {p}"),
        "disc 3 to peg {p}": tr("disc 3 to peg {p}"),
        "queen 1 to {c}": tr("queen 1 to {c}"),
        "queen 2 to {c}": tr("queen 2 to {c}"),
        "queen 3 to {c}": tr("queen 3 to {c}"),
        "queen 4 to {c}": tr("queen 4 to {c}"),
        "add 3": tr("add 3"),
        "double": tr("double"),
    }

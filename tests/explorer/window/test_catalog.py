"""Takes every kind in the catalog through the whole product, so that a half-added one fails here and says why."""

import pytest
from PySide6.QtWidgets import QApplication

from explorer.catalog import VIEWS, all_views, view_of
from explorer.cli import main
from explorer.exports.catalog import SUFFIXES
from explorer.locations import resource
from explorer.state.examples import examples, first_example
from explorer.threads.job import Job
from explorer.wording.names import definitions_for, heuristic_names
from search import Method, ProblemFile, audit, read, save, solve
from search.formulas.model import names_for
from search.kinds import KINDS
from search.practice.check import check_answer

SIDE_WINDOWS = {
    "F": "LabWindow", "A": "LabWindow", "C": "LabWindow",
    "P": "PracticeWindow", "K": "PracticeWindow", "T": "PracticeWindow",
}  # fmt: skip

pytestmark = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture
def problem(kind):
    assert kind in VIEWS, f"Add {kind} to explorer/catalog.py."
    assert resource("icons", f"{kind}.svg").is_file(), f"Draw resources/icons/{kind}.svg."
    assert kind in {each.kind for each in examples()}, f"Give the view of {kind} an example."
    return first_example(kind).problem


def test_its_heuristics_have_words(kind, problem):
    for name in problem.heuristic_names:
        assert name in heuristic_names(), f"Give {name} a title in the view of {kind}."
        assert definitions_for(kind).get(name), f"Define {name} in the view of {kind}."


def test_its_words_agree_with_those_of_other_kinds(kind):
    """Heuristics and errors are looked up by name alone."""
    view = view_of(kind)
    for other in all_views():
        for own, theirs in ((view.heuristic_titles(), other.heuristic_titles()), (view.errors(), other.errors())):
            assert all(own[name] == theirs[name] for name in own.keys() & theirs.keys())


def test_its_formulas_have_help(kind, problem):
    view, names = view_of(kind), names_for(problem, "h")
    assert {*names.state, *names.pieces} <= view.variable_meanings(problem).keys()
    for formula in view.formula_examples:
        assert solve(problem, Method("astar", formula)).solution


def test_its_class_and_its_space_agree(problem):
    trace = solve(problem, Method("ucs"))
    assert trace.solution, "The first example must have a solution."
    for state in map(trace.state, range(trace.size)):
        assert problem.parse(problem.text(state)) == state, "parse must undo text."
        assert problem.decode(problem.encode(state)) == state, "decode must undo encode."
    assert problem.is_goal(trace.solution.states[-1]), "The class and the space must have the same goals."
    for name in problem.heuristic_names:
        if name != "pdb" and problem.heuristics[name].admissible:  # Pattern tables are slow to build.
            assert audit(problem, name).admissible, f"{name} is listed as admissible, but overestimates."


def test_it_is_saved_and_exported(problem, tmp_path, qapp):
    path = tmp_path / "problem.json"
    save(ProblemFile(problem), path)
    assert read(path).problem == problem, "from_json must undo to_json."
    assert not read(path).extra, "Name the JSON fields as the dataclass's, or saving an edit restores their old values."
    for suffix in {suffixes[0] for suffixes in SUFFIXES.values()} | {".tikz"}:
        assert main(["export", str(path), "--algorithm", "astar", "--to", str(tmp_path / f"export{suffix}")]) == 0


def test_a_right_answer_is_marked_right(problem):
    method = Method("ucs")
    trace = solve(problem, method)
    order = "\n".join(problem.text(trace.state(row)) for row in trace.taken)
    solution = "\n".join(map(problem.text, trace.solution.states))
    assert check_answer(problem, method, f"{order}\nSolution:\n{solution}").right
    assert check_answer(problem, method, solution, part="solution").solution.outcome == "optimal"


def test_the_windows_work_on_it(kind, problem, window, user):
    user.press(window, window.toolbar.kinds[kind].shortcut())
    assert window.document.problem == problem
    assert user.finish(window).solution
    for key, name in SIDE_WINDOWS.items():
        user.press(window, f"Ctrl+Shift+{key}")
        user.wait(lambda name=name: type(QApplication.activeWindow()).__name__ == name)
        side = QApplication.activeWindow()
        user.wait(lambda side=side: not any(job.running for job in side.findChildren(Job)))
        side.close()
    user.press(window, "F11")
    assert window.presentation.stage.panels["problem"].isVisible()
    user.press(window, "F11")
    user.press(window, "Ctrl+N")
    assert (window.document.problem.kind, window.document.file.title) == (kind, "")

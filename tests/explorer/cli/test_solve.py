import ast
import json
import string
import subprocess
import sys
from argparse import ArgumentTypeError
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.cli import compare, generate, main
from explorer.cli.options import parse_method
from explorer.locations import resource
from explorer.state.examples import examples
from explorer.wording.errors import all_messages, describe
from search import Method, solve
from search.errors import InputError
from search.kinds import problem_from_json

ROOT = Path(__file__).parents[3]
METHOD_WORDS = [
    *("astar", "dfs", "--weight", "--depth-limit", "--max-nodes", "--direction", "--preset", "--no-reopen", "--h"),
    *("both", "course", "2", "-1", "nan", "1e999", "'", "\\", "--", "-h"),
]


def example(name):
    return str(resource("examples", f"{name}.json"))


def results(capsys, *arguments):
    status = main(["solve", "--json", *arguments])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_case_matches_step_for_step(case_run, tmp_path, capsys):
    problem, options, expected = case_run
    (tmp_path / "case.json").write_text(json.dumps(problem))
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    status, (result,) = results(capsys, str(tmp_path / "case.json"), "--steps", *flags)
    assert {name: result[name] for name in expected} == expected
    assert status == (expected["outcome"] != "solved")


def test_every_case_is_an_example(case_run):
    assert problem_from_json(case_run[0]) in [each.load().problem for each in examples()]


def test_every_example_ends_under_its_own_method():
    outcomes = {each.name: solve(each.load().problem, each.load().method).outcome for each in examples()}
    unsolved = {name for name, outcome in outcomes.items() if outcome != "solved"}
    assert unsolved == {"unsolvable", "cut-then-reopened", "lost-in-depth"}
    assert set(outcomes) == {path.stem for path in resource("examples").iterdir()}


def test_each_file_gets_a_line_and_one_failure_sets_the_status(capsys):
    status, lines = results(capsys, example("unsolvable"), example("four-cities"), "--all-optimal")
    assert (status, [line["outcome"] for line in lines]) == (1, ["no-solution", "solved"])
    assert [path[-1] for path in lines[1]["paths"]] == ["A B C D A", "A D C B A"]
    assert [line["path_count"] for line in lines] == [0, 2]


def test_the_solution_is_printed_when_its_equals_cannot_be_counted(capsys):
    options = "--algorithm", "dfs", "--max-nodes", "8", "--all-optimal"
    status, (line,) = results(capsys, example("four-cities"), *options)
    assert (status, line["path"][-1], line["paths"], line["path_count"]) == (1, "A B C D A", [], None)


def test_bidirectional_steps_alternate(capsys):
    _, (result,) = results(capsys, example("romania"), "--algorithm", "ucs", "--direction", "both", "--steps")
    assert result["steps"][:2] == [
        {"node": "Arad", "open": ["Zerind", "Timisoara", "Sibiu"], "side": "forward"},
        {"node": "Bucharest", "open": ["Urziceni", "Giurgiu", "Pitesti", "Fagaras"], "side": "backward"},
    ]
    assert (result["cost"], result["optimal"]) == (418, True)


def test_a_preset_is_refined_by_flags(capsys):
    _, (result,) = results(capsys, example("ties"), "--preset", "course", "--no-reopen")
    assert result["method"] == {"algorithm": "ucs", "conventions": {"repeats": "closed", "reopen": False}}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--algorithm", "bfs", "--depth-limit", "3"], "depth-limit"),
        (["--start", "1 1 3/4 5 6/7 8 0"], "Tile 1 appears twice"),
        (["--algorithm", "greedy", "--heuristic", "mst"], "mst"),
    ],
)
def test_bad_input_gets_one_line_naming_the_file(capsys, arguments, words):
    assert main(["solve", example("nilsson-eight"), *arguments]) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and words in err and "nilsson-eight.json" in err


def test_a_bad_option_gets_one_line(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["solve", example("ties"), "--algorithm", "best"])
    error = capsys.readouterr().err
    assert error.count("\n") == 1 and "--algorithm" in error


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(METHOD_WORDS) | st.text(max_size=3), max_size=5).map(" ".join))
def test_any_text_is_a_method_or_a_clear_error(text):
    try:
        method = parse_method(text)
        method.check()
    except InputError as error:
        assert "\n" not in describe(error)
    else:
        assert Method.from_json(method.to_json()) == method


@pytest.mark.parametrize("convert", [compare.depths, generate._size, generate._range])
@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(text=st.text("0129:-.x ²", max_size=6))
def test_any_text_is_whole_numbers_or_an_error_that_argparse_words(convert, text):
    with suppress(ValueError, ArgumentTypeError):
        assert min(convert(text)) >= 0


def test_help_imports_no_heavy_library():
    for subcommand in ([], ["solve"], ["audit"], ["compare"], ["export"], ["generate"]):
        command = [sys.executable, "-X", "importtime", "-m", "explorer", *subcommand, "--help"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
        assert "usage" in done.stdout and not any(name in done.stderr for name in ("numpy", "PySide6", "networkx"))


def test_every_error_has_words_that_its_facts_fill():
    messages, checked = all_messages(), 0
    for path in [*(ROOT / "search").rglob("*.py"), *(ROOT / "explorer").rglob("*.py")]:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "InputError":
                code, facts = call.args[0], {keyword.arg for keyword in call.keywords}
                if isinstance(code, ast.Constant) and None not in facts:
                    needed = {name for _, name, _, _ in string.Formatter().parse(messages[code.value]) if name}
                    assert needed <= facts, (path, code.value)
                    checked += 1
    assert checked > 50

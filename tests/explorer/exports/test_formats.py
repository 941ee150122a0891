import base64
import csv
import errno
import html
import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import docx
import networkx as nx
import pytest
from markdown_it import MarkdownIt

from explorer.catalog import view_of
from explorer.cli import main
from explorer.exports import graphml, posthoc
from explorer.exports.formats import export
from explorer.exports.step_table import MOST_LISTED, step_table
from explorer.exports.subject import Subject
from explorer.state.examples import examples
from explorer.wording.names import definitions
from search import Graph, Method, Tiles, solve
from search.errors import Cancelled
from search.files.native import ProblemFile, from_json, save
from search.history.explain import steps
from search.kinds.blocks.table import TableBlocks
from search.methods.method import Conventions

NAMES = A, B, C, D = "=1+1", "<b>&", "a_b%", "Київ"
EDGES = ((A, B, 3), (B, C, 3), (C, D, 3), (A, C, 8), (A, D, 10))
REOPENING = ProblemFile(Graph((), EDGES, (A,), (D,), {A: 9, B: 6}, True), Method("astar"), title="<b>& Київ")
EIGHT = Tiles([[2, 8, 3], [1, 6, 4], [7, 0, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]])
STEP_THREE = ["3", f"#2 {B} (9)", "", "", "", f"{C} (6)", f"{C} (6), {D} (10)", f"{A} (9), {B} (9)"]


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


@pytest.fixture
def write(qapp, tmp_path):
    def write(name, *options, file=REOPENING, status=0):
        save(file, tmp_path / "problem.json")
        assert main(["export", str(tmp_path / "problem.json"), "--to", str(tmp_path / name), *options]) == status
        return tmp_path / name

    return write


def table_rows(page, which=-1):
    table = ElementTree.fromstring(re.findall(r"<table.*?</table>", page, re.DOTALL)[which])
    return [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")]


def pdf_text(path, *options):
    return subprocess.run(["pdftotext", *options, path, "-"], capture_output=True, encoding="utf-8", check=True).stdout


def test_the_table_lists_open_as_each_case_expects(case_run):
    problem, options, expect = case_run
    trace = solve(from_json(problem).problem, Method(**options))
    table = step_table(trace)
    rows = [dict(zip(table.headings, row, strict=True)) for row in table.rows]
    entries = [re.sub(r" \([\d.]+\)$", "", entry) for row in rows for entry in row["New nodes"]]
    spelled = dict(entry.split(": ") for entry in entries if entry.startswith("#"))
    spelled |= {f"#{row + 1}": trace.problem.text(trace.state(row)) for row in trace.nodes.new}
    listed = [[re.sub(r" \([\d.]+\)$", "", entry) for entry in row["OPEN"]] for row in rows[1:]]
    assert [[spelled.get(name, name) for name in names] for names in listed] == [s["open"] for s in expect["steps"]]
    assert sum(len(row["Reopened"]) for row in rows) == expect["reopened"]


def test_csv_holds_the_names_and_no_formula(write):
    with write("steps.csv").open(encoding="utf-8-sig", newline="") as text:
        rows = list(csv.reader(text))
    assert [cell.strip("[]") for cell in rows[4]] == STEP_THREE
    assert not [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))]


def test_csv_has_semicolons_where_decimals_have_commas(write, monkeypatch):
    monkeypatch.setattr("explorer.documents.tables.language", lambda: "uk")
    assert write("steps.csv").read_text(encoding="utf-8-sig").startswith('"Step";"Node taken";')


def test_markdown_renders_the_names_as_text(write):
    page = MarkdownIt("commonmark").enable("table").render(write("steps.md").read_text(encoding="utf-8"))
    assert table_rows(page)[4] == STEP_THREE


@needs("pdflatex")
@needs("pdftotext")
def test_latex_compiles_with_the_names(write):
    path = write("steps.tex")
    subprocess.run(["pdflatex", "-halt-on-error", path.name], cwd=path.parent, capture_output=True, check=True)
    text = pdf_text(path.with_suffix(".pdf"))
    assert [name for name in NAMES if name not in text] == []


def test_the_html_report_is_whole_and_self_contained(write):
    page = write("report.html").read_text(encoding="utf-8")
    assert re.findall("<h2>(.*?)</h2>", page) == ["Problem", "Method", "Result", "Solution", "Search tree", "Steps"]
    assert {source[:5] for source in re.findall(r'(?:src|href)="(.*?)"', page)} == {"data:"}
    assert html.escape(" → ".join(NAMES)) in page
    assert "<b>&" not in page
    assert table_rows(page)[4] == STEP_THREE


def test_the_report_defines_h_and_gives_the_figures(write):
    page = write("report.html", file=ProblemFile(EIGHT, Method("astar", "misplaced"))).read_text(encoding="utf-8")
    result = dict(zip(*table_rows(page, 0), strict=True))
    assert result.items() >= {"Generated": "13", "Penetrance": "0.385"}.items()  # 5 ÷ 13
    assert "<b>Misplaced:</b> h is the number of tiles out of place" in page


def test_the_word_report_has_headings_tables_and_pictures(write):
    report = docx.Document(write("report.docx"))
    headings = [paragraph.text for paragraph in report.paragraphs if paragraph.style.name.startswith("Heading")]
    assert headings == [REOPENING.title, "Problem", "Method", "Result", "Solution", "Search tree", "Steps"]
    assert [cell.text.replace("\xa0", " ") for cell in report.tables[-1].rows[4].cells] == STEP_THREE
    assert len(report.inline_shapes) == 2
    assert [section.page_width > section.page_height for section in report.sections] == [False, True]


def test_every_built_in_heuristic_has_a_definition():
    for problem in (each.load().problem for each in examples()):
        for name in problem.heuristic_names:
            (definition,) = definitions(problem, [Method("astar", name)]).values()
            assert definition


@needs("pdftotext")
def test_each_page_of_steps_begins_with_a_whole_row(write):
    text = pdf_text(write("report.pdf", file=ProblemFile(EIGHT, Method("dfs", max_nodes=80)), status=1), "-layout")
    pages = [
        page.partition("Node taken")[2].strip().splitlines()[1:] for page in text.split("\f") if "Node taken" in page
    ]
    assert len(pages) > 2 and all(re.match(r"\s*\d+ +#", next(filter(None, lines))) for lines in pages)
    numbers = re.findall(r"^ *(\d+) +#", text.partition("Node taken")[2], re.MULTILINE)
    assert list(map(int, numbers)) == list(range(len(numbers)))


def test_the_report_takes_ghosts_and_a_title_that_is_no_text(write):
    plain = write("a.html", file=ProblemFile(EIGHT, title="\udcff")).stat().st_size
    assert write("a.html", "--ghosts", file=ProblemFile(EIGHT, title="\udcff")).stat().st_size > plain + 1000


def test_the_report_names_the_blocks_that_may_end_anywhere(write):
    file = ProblemFile(TableBlocks((("A", "B"),), (("B", "A"),), ("B",)))
    assert "rest on anything: B." in write("a.html", file=file).read_text(encoding="utf-8")


def test_a_table_of_an_unfinished_search_says_so(write):
    assert "as far as step 2" in write("steps.md", "--step", "2").read_text(encoding="utf-8")


@needs("pdftotext")
def test_the_pdf_report_has_the_names_and_the_result(write):
    text = pdf_text(write("report.pdf"))
    assert " → ".join(NAMES) in text
    assert "cost 9, optimal" in text


@pytest.mark.parametrize(
    "method",
    [
        *(Method("bfs"), Method("astar"), Method("ids"), Method("dfs", depth_limit=5), Method("ucs", direction="both")),
        *(Method("ucs", conventions=Conventions(repeats=repeats)) for repeats in ("closed", "path")),
    ],
)
@pytest.mark.parametrize("problem", [EIGHT, Graph((), (*EDGES, (A, B, 3), (A, B, 4.5), (A, A, 1)), (A,), (D,))])
def test_graphml_has_an_edge_for_each_child_that_the_inspector_names(tmp_path, problem, method):
    trace = solve(problem, method)
    graphml.write_graphml(trace, tmp_path / "run.graphml", lambda _: None)
    graph = nx.read_graphml(tmp_path / "run.graphml", node_type=int, force_multigraph=True)
    edges = [(a, graph.nodes[b]["state"], edge["weight"], edge["dropped"]) for a, b, edge in graph.edges(data=True)]
    children = [(step.row, child) for step in steps(trace) for child in step.children]
    assert any(dropped for *_, dropped in edges)
    assert sorted(edges) == sorted((row + 1, problem.text(c.state), c.cost, c.row is None) for row, c in children)
    repeats = [(a, b) for a, b, dropped in graph.edges(data="dropped") if dropped]
    assert sorted(repeats) == sorted((row + 1, c.other + 1) for row, c in children if c.row is None)
    assert len({key for *_, key in graph.edges}) == len(edges)


def test_graphml_reads_back_as_the_explored_graph(write):
    graph = nx.read_graphml(write("tree.graphml"))
    edges = [(graph.nodes[a]["state"], graph.nodes[b]["state"], cost) for a, b, cost in graph.edges(data="weight")]
    assert sorted(edges) == sorted([*EDGES, (C, D, 3)])
    assert [(a, b) for a, b, dropped in graph.edges(data="dropped") if dropped] == [("3", "4")]
    assert [node for node, on_path in graph.nodes(data="solution") if on_path] == ["1", "2", "5", "6"]


@pytest.mark.parametrize("algorithm", ["astar", "ids"])
def test_posthoc_events_replay_the_run(write, algorithm):
    data = json.loads(write("run.trace.json", "--algorithm", algorithm).read_text(encoding="utf-8"))
    assert data["version"] == "1.4.0"
    known = {None}
    for event in data["events"]:
        assert event.keys() >= {"id", "type", "pId", "g", "f"}
        assert event["pId"] in known
        assert (event["id"] in known) == (event["type"] not in ("source", "generating"))
        known.add(event["id"])
    taken = [event["state"] for event in data["events"] if event["type"] == "expanding"]
    assert taken == {"astar": [A, C, B, C, D], "ids": [A, A, B, C, D]}[algorithm]
    assert (data["events"][-1]["type"], data["events"][-1]["state"]) == ("solution", D)


@pytest.mark.parametrize(
    ("name", "options", "sign"),
    [
        ("a.SVG", ["--near-solution"], b"<svg"),
        ("a.png", ["--depth", "1", "--print"], b"\x89PNG"),
        ("a.gif", [], b"GIF89a"),
        ("a.tex", [], b"longtable"),
        ("a.tex", ["--what", "tree", "--subtree", "2"], b"tikzpicture"),
        ("a.dot", ["--step", "1"], b"digraph"),
    ],
)
def test_the_suffix_and_the_option_choose_the_format(write, name, options, sign):
    assert sign in write(name, *options).read_bytes()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.odt", [], ".graphml"),
        ("a.csv", ["--what", "tree"], ".svg"),
        ("a.csv", ["--depth", "2"], "--depth"),
        ("a.svg", ["--subtree", "99"], "no node #99"),
        ("problem.json", [], "own file"),
        ("absent/a.csv", [], "absent"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(write, tmp_path, capsys, name, options, cause):
    write(name, *options, status=2)
    assert cause in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["problem.json"]
    assert json.loads((tmp_path / "problem.json").read_text(encoding="utf-8"))["kind"] == "graph"


def test_an_unsolved_problem_has_a_report_but_no_animation(write):
    file = ProblemFile(Tiles([[2, 1], [3, 0]], [[1, 2], [3, 0]]))
    assert "Unsolvable" in write("a.html", file=file, status=1).read_text(encoding="utf-8")
    assert not write("a.gif", file=file, status=1).exists()


def test_limits_are_stated(write, capsys, monkeypatch):
    monkeypatch.setattr(graphml, "MOST_NODES", 10)
    monkeypatch.setattr(posthoc, "MOST_STEPS", 3)
    file = ProblemFile(EIGHT, Method("bfs"))
    assert len(nx.read_graphml(write("a.graphml", file=file))) == 1 + 3 + 1 + 3 + 1
    write("a.json", file=file)
    write("a.csv", "--step", "2", file=file)
    said = capsys.readouterr().err
    assert [part for part in ("after step 4 of 26", "first 3 of 26", "as far as step 2") if part not in said] == []


def test_a_long_table_says_what_it_leaves_out():
    table = step_table(solve(EIGHT, Method("dfs", max_nodes=400)), most_steps=150)
    assert len(table.rows) == 151
    assert len(table.rows[-1][-1]) == MOST_LISTED + 1
    assert table.rows[-1][-1][0] == "… 50 more"
    assert len(table.limits) == 2


@pytest.mark.parametrize(
    ("content", "name"), [("report", "a.pdf"), ("report", "a.docx"), ("table", "a.csv"), ("trace", "a.json")]
)
def test_a_late_cancel_leaves_the_old_file(qapp, tmp_path, content, name):
    def progress(share):
        if share > 0.6:
            raise Cancelled

    path = tmp_path / name
    path.write_text("old")
    with pytest.raises(Cancelled):
        export(content, Subject(REOPENING, solve(REOPENING.problem, REOPENING.method)), path, progress)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_the_command_needs_no_display(tmp_path, pytestconfig):
    save(ProblemFile(EIGHT, Method("astar")), tmp_path / "eight.json")
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    done = subprocess.run(
        [sys.executable, "-m", "explorer", "export", tmp_path / "eight.json", "--to", tmp_path / "a.pdf"],
        env={name: value for name, value in os.environ.items() if name not in hidden},
        cwd=pytestconfig.rootpath,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_browser_finds_a_font_for_every_picture_of_the_report(write):
    pictures = re.findall(r'base64,([^"]+)', write("report.html").read_text(encoding="utf-8"))
    trees = [ElementTree.fromstring(base64.b64decode(picture)) for picture in pictures]
    texts = [text for tree in trees for text in tree.iterfind(".//{*}text")]
    assert len(trees) == 2 and texts
    assert all(re.fullmatch("'[^']+', sans-serif", text.get("font-family")) for text in texts)


@pytest.mark.parametrize("name", ["a.svg", "a.dot", "a.tikz", "a.html"])
def test_the_command_says_when_a_tree_is_cut_short(write, capsys, name):
    write(name)
    assert capsys.readouterr().err == ""
    write(name, "--depth", "1")
    assert "Nodes shown: 4 of 6." in capsys.readouterr().err


def test_a_name_that_posthoc_would_refuse_is_pointed_out(write, capsys):
    write("run.trace.json")
    assert capsys.readouterr().err == ""
    write("run.json")
    assert "end in .trace.json" in capsys.readouterr().err


def test_a_file_that_excel_holds_is_called_open_and_is_kept(write, capsys, monkeypatch, tmp_path):
    def replace_as_windows_does(source, target):
        if target.suffix == ".csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        os.replace(source, target)

    (tmp_path / "a.csv").write_text("old")
    monkeypatch.setattr("pathlib.Path.replace", replace_as_windows_does)
    assert write("a.csv", status=2).read_text() == "old"
    assert "a.csv is open in another program" in capsys.readouterr().err


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path, pytestconfig):
    save(REOPENING, tmp_path / "a.json")
    done = subprocess.run(
        [sys.executable, "-m", "explorer", "solve", tmp_path / "a.json"],
        env=os.environ | {"PYTHONIOENCODING": "cp1251"},
        cwd=pytestconfig.rootpath,
        capture_output=True,
    )
    assert f"{C} → {D}" in done.stdout.decode("utf-8")


@pytest.mark.parametrize("problem", [EIGHT, REOPENING.problem])
def test_a_kind_without_a_paper_of_its_own_has_a_report(write, monkeypatch, problem):
    monkeypatch.setattr(view_of(problem.kind), "paper", None)
    report = docx.Document(write("a.docx", file=ProblemFile(problem, Method("ucs"))))
    states = solve(problem, Method("ucs")).solution.states
    assert report.element.xpath("//wp:docPr/@descr") == ["Problem", *map(problem.text, states), "Search tree"]
    assert f"Goal: {problem.text(states[-1])}" in "".join(paragraph.text for paragraph in report.paragraphs)

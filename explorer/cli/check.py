"""`puzzle-explorer check`."""

from __future__ import annotations

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

from explorer.cli import DONE, NOT_SOLVED
from explorer.cli.inputs import add_reading, read_file
from explorer.cli.options import add_method, method_from
from explorer.i18n import tr
from search.errors import naming

if TYPE_CHECKING:
    from search.practice.check import Verdict
    from search.practice.marking import Mistake


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE")
    add("--answer", required=True, metavar="ANSWER", help=tr("the file that holds the answer, or - for standard input"))
    add("--as", dest="part", choices=("order", "solution"), help=tr("what an answer without labels is"))
    add("--any-tie", action="store_true", help=tr("accept any node that ties"))
    add("--json", action="store_true", help=tr("print the result as one line of JSON"))
    add_method(parser)
    add_reading(parser)


def run(args: argparse.Namespace) -> int:
    from explorer.wording import verdicts as words
    from search.practice.answers import MAX_CHARACTERS, answer_text
    from search.practice.check import check_answer
    from search.problems.choice import choose

    file = read_file(args.file, args)
    with naming(args.file):
        file.problem.check_complete()
        method = choose(file.problem, method_from(args, file))
    text = sys.stdin.read(MAX_CHARACTERS + 1) if args.answer == "-" else answer_text(args.answer)
    with naming(args.answer):
        verdict = check_answer(file.problem, method, text, part=args.part, any_tie=args.any_tie)
    small = verdict.small_problem()
    if args.json:
        result = {
            "right": verdict.right,
            "score": verdict.score,
            "mistakes": [_mistake(verdict, mistake) for mistake in verdict.mistakes],
            "causes": verdict.causes,
            "explanation": words.causes_text(verdict),
            "small_problem": small and {"format": 1, **small.to_json()},
            "remarks": verdict.remarks,
        }
        print(json.dumps(result))
    else:
        summary = words.summary_text(verdict)
        lines = [text for _, text in words.mistakes_by_line(verdict) if summary not in text]
        lines += [words.causes_text(verdict), words.small_problem_text(small) if small else ""]
        print(summary, *filter(None, [*lines, words.remarks_text(verdict)]), sep="\n")
    return DONE if verdict.right else NOT_SOLVED


def _mistake(verdict: Verdict, mistake: Mistake) -> dict[str, Any]:
    from explorer.wording import verdicts as words

    written, right = mistake.written, mistake.right
    if mistake.what == "open":
        written, right = words.open_nodes(verdict.problem, mistake)
    elif mistake.what in ("node", "extra", "missing"):
        written, right = (None if state is None else verdict.problem.text(state) for state in (written, right))
    elif mistake.what == "miswritten" and right is not None:
        right = verdict.problem.text(right)
    facts = {name: getattr(mistake, name) for name in ("line", "step", "what", "follows")}
    return facts | {"written": written, "right": right, "message": words.mistake_text(verdict, mistake)}

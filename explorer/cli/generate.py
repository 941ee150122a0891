"""`puzzle-explorer generate`: problem files, a worksheet and an answer key."""

import argparse
import re
from pathlib import Path

from explorer.cli import DONE
from explorer.cli.options import add_method, method_from
from explorer.cli.outputs import start_drawing
from explorer.i18n import tr, trn


def _size(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"(?i)[0-9]{1,6}([xх×][0-9]{1,6})?", text):
        raise argparse.ArgumentTypeError(tr("write a size as 3x4, or as one number"))
    return tuple(map(int, re.findall("[0-9]+", text)))


def _range(text: str) -> tuple[int, int]:
    if not re.fullmatch(r"[0-9]{1,12}((-|\.\.|:)[0-9]{1,12})?", text):
        raise argparse.ArgumentTypeError(tr("write a range as 5-12, or as one number"))
    numbers = re.findall("[0-9]+", text)
    return int(numbers[0]), int(numbers[-1])


def _forms(text: str) -> list[str]:
    forms = [] if text == "none" else text.split(",")
    if not {*forms} <= {"pdf", "docx", "html", "each"}:
        raise argparse.ArgumentTypeError(tr("choose from pdf, docx, html and each, with commas between, or none"))
    return forms


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--kind", required=True, metavar="K", help="tiles, blocks, table, graph, grid")
    add(
        "--size", type=_size, default=(), metavar="RxC", help=tr("rows x columns, blocks x platforms, blocks, or nodes")
    )
    add("--moves", type=int, metavar="N", help=tr("the exact length of the optimal solution"))
    add("--count", type=int, default=1, metavar="N", help=tr("how many different exercises"))
    add("--roster", metavar="NAMES", help=tr("a file of students' names: one exercise for each"))
    add("--seed", type=int, default=0, metavar="N", help=tr("the same seed gives the same set"))
    add("--expansions", type=_range, metavar="A-B", help=tr("how many nodes the method may expand"))
    add("--twist", metavar="T", help="reopening, tie, greedy, overestimate, no-solution")
    add("--out", required=True, type=Path, metavar="FOLDER", help=tr("for the students; the key goes to FOLDER-key"))
    add("--sheets", type=_forms, default="pdf,docx,html", metavar="LIST", help="pdf, docx, html, each; none")
    add("--overwrite", action="store_true", help=tr("replace another set that is in the folder"))
    add_method(parser)


def run(args: argparse.Namespace) -> int:
    from explorer.classroom.exercises.files import EACH, SHEETS, VARIANTS, save_set, write_sheet
    from explorer.classroom.exercises.words import sharing_text
    from search.exercises import Request, generate
    from search.exercises.saved import SavedSet, key_folder
    from search.marking.roster import read_roster

    numbers, roster = (args.moves, args.count, args.seed), read_roster(args.roster) if args.roster else ()
    request = Request(args.kind, *numbers, args.size, args.expansions, args.twist, method_from(args), roster)
    exercises = generate(request)
    saved = SavedSet(args.out, request, exercises)
    save_set(saved, args.overwrite)
    for form in args.sheets:
        start_drawing()
        for sheet in (VARIANTS,) if form == EACH else SHEETS:
            write_sheet(saved, sheet, form)
    print(
        trn(
            "Wrote {n} exercise to {folder}, and the key to {key}.",
            "Wrote {n} exercises to {folder}, and the key to {key}.",
            len(exercises),
            folder=args.out,
            key=key_folder(args.out),
        )
    )
    if sharing := sharing_text(exercises):
        print(sharing)
    return DONE

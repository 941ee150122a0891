"""The `puzzle-explorer` command. A subcommand is a module here with `add_arguments` and `run`.

Those modules import the engine inside `run`, so that `--help` answers at once.
"""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from explorer.cli.inputs import print_notes
from explorer.i18n import tr
from explorer.wording.errors import describe
from explorer.wording.usage import argparse_text
from search.errors import InputError

DONE, NOT_SOLVED, BAD_INPUT = range(3)
INTERRUPTED = 130


def _subcommands() -> dict[str, str]:
    return {
        "solve": tr("Solve problems and print the solutions."),
        "audit": tr("Check a heuristic against the true costs."),
        "compare": tr("Run several methods on several problems."),
        "export": tr("Write a tree, step table, report or animation."),
        "generate": tr("Make exercises with an answer key."),
        "check": tr("Check an answer or a program's output, and name the cause of its mistakes."),
        "mark": tr("Mark a class's answers to a set of exercises."),
    }


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, like any other bad input. The usage would bury it."""
        self.exit(BAD_INPUT, argparse_text("%(prog)s: error: %(message)s\n") % {"prog": self.prog, "message": message})


def _parser(name: str | None) -> argparse.ArgumentParser:
    argparse._ = argparse_text  # type: ignore[attr-defined]  # Its gettext would look only in the system's folders.
    subcommands = _subcommands()
    if name:
        return _Parser(f"puzzle-explorer {name}", description=subcommands[name])
    lines = (f"  {name:<10}{purpose}" for name, purpose in subcommands.items())
    indent = " " * len(argparse_text("usage: "))
    return _Parser(
        "puzzle-explorer",
        usage=f"%(prog)s [FILE] [METHOD] [--run]\n{indent}%(prog)s {{{','.join(subcommands)}}} ...",
        description="\n".join([tr("Open the window, or run one of these without a display:"), *lines]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    # Nothing here multiplies matrices, and BLAS would start threads and reserve memory for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)  # Imports and the compiler make many objects and little garbage.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Redirected, Windows would write its ANSI code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    name = arguments.pop(0) if arguments and arguments[0] in _subcommands() else None
    command = importlib.import_module(f"{__name__}.{name or 'window'}")
    parser = _parser(name)
    command.add_arguments(parser)
    try:
        args = parser.parse_intermixed_args(arguments)
        status = int(command.run(args))
        print_notes(args)
        return status
    except BrokenPipeError:  # The reader, such as `head`, has all it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except (InputError, OSError, MemoryError) as error:
        print(f"puzzle-explorer: {describe(error)}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED

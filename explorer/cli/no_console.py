"""Opens the window where there is no console to show a failure.

The window runs in a child process, so that even a crash inside Qt leaves someone to write a log and say so.
"""

import contextlib
import ctypes
import os
import platform
import shutil
import subprocess
import sys
import time
from pathlib import Path

from platformdirs import user_log_path

from explorer.i18n import tr

TITLE = "Puzzle Explorer"
QUOTED_LETTERS = 400
KEPT_LOGS = 20
_ERROR_IN_FRONT = 0x10010  # MB_ICONERROR | MB_SETFOREGROUND


def main() -> int:
    return watch([sys.executable, "-P", "-m", "explorer", *sys.argv[1:]])


def watch(command: list[str]) -> int:
    ended = subprocess.run(
        command,
        env=os.environ | {"PYTHONFAULTHANDLER": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    status, output = ended.returncode, ended.stderr.strip()
    log = _write_log(status, output) if status or "Traceback" in output else None
    if status:
        stopped = tr("Puzzle Explorer stopped because of an error. Unsaved edits are offered when it next opens.")
        where = tr("The details are in {path}", path=log) if log else ""
        show_message("\n\n".join(filter(None, [stopped, _cause(output)[:QUOTED_LETTERS], where])))
    return status


def _cause(output: str) -> str:
    """A crash is named above its stack, and anything else in the last line."""
    lines = output.splitlines() or [""]
    crashes = [line for line in lines if line.startswith(("Fatal Python error", "Windows fatal exception"))]
    return (crashes or lines)[-1]


def _write_log(status: int, output: str) -> Path | None:
    folder = user_log_path("puzzle-explorer", appauthor=False)
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / time.strftime("%Y-%m-%d-%H%M%S.log")
        path.write_text(f"{platform.platform()}\n{sys.executable}\nExit status {status}\n\n{output}\n", "utf-8")
        for old in sorted(folder.glob("*.log"))[:-KEPT_LOGS]:
            old.unlink()
        return path
    return None


def show_message(text: str) -> None:
    """Without Qt, which may be what failed."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, _ERROR_IN_FRONT)
        return
    print(text, file=sys.stderr)
    for command in (
        ["zenity", "--error", "--no-markup", "--title", TITLE, "--text"],
        ["kdialog", "--title", TITLE, "--error"],
        ["xmessage", "-center"],
    ):
        if shutil.which(command[0]):
            subprocess.run([*command, text])
            return

"""Sets up what is missing, in .venv, then opens the app, checks the project or builds the downloads.

python3 start.py [ARGUMENTS]        the same as `puzzle-explorer [ARGUMENTS]`
python3 start.py test               ruff, mypy, import-linter and the tests
python3 start.py bench [NAME]       a benchmark in tests/benchmarks, by default the engine's
python3 start.py package [OPTIONS]  the downloads, in dist/
"""

from __future__ import annotations  # So that a Python that is too old gets as far as being told so.

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
FORMS_TESTS = "tests/search/test_forms.py"


def run(*command: str | Path, cwd: Path | None = ROOT, **environment: str) -> None:
    status = subprocess.call(command, cwd=cwd, env=os.environ | environment)
    if status:
        sys.exit(status)


def install_system_packages(packages: list[str]) -> None:
    """Elsewhere than on Debian's family, the app itself names what is missing."""
    if packages and shutil.which("apt-get"):
        print("Installing", *packages, flush=True)
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        run(*as_root, "apt-get", "update", "-qq")
        run(*as_root, "apt-get", "install", "-y", "-qq", *packages)


def is_from_this_python() -> bool:
    """Whether .venv is. One that was copied from another computer doesn't even start."""
    question = "import sys; print(ascii((sys.base_prefix, sys.version)))"
    try:
        answer = subprocess.run([BIN / "python", "-c", question], capture_output=True, text=True).stdout
    except OSError:
        return False
    return answer.strip() == ascii((sys.base_prefix, sys.version))


def missing_system_packages(on_screen: bool) -> list[str]:
    from explorer.window.display import missing_libraries

    packages = list(missing_libraries(on_screen).values())
    packages += [] if any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")) else ["fonts-dejavu-core"]
    has_pip = subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True).returncode == 0
    return packages + ([] if has_pip else ["python3-venv"])


def set_up(extra: str, on_screen: bool) -> None:
    stamp = VENV / f"ready-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    usable = is_from_this_python()
    if usable and stamp.exists() and stamp.read_text() == wanted:
        return
    if sys.platform == "linux":
        install_system_packages(missing_system_packages(on_screen))
    print("Setting up", VENV, flush=True)
    run(sys.executable, "-m", "venv", *([] if usable else ["--clear"]), VENV)
    install = (BIN / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check")
    run(*install, "-e", f".[{extra}]" if extra else ".")
    if extra == "bench":  # It pins an old NumPy, but runs on the new one.
        run(*install, "--no-deps", "slidingpuzzle")
    stamp.write_text(wanted)


def test(arguments: list[str]) -> None:
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports")
    pytest, cache = (BIN / "python", "-m", "pytest", "-q", "-n", "auto"), str(VENV / "cache")
    # Machine code doesn't check its subscripts, so the tests that compare it with plain Python run with the checks on.
    run(*pytest, "--dist", "worksteal", FORMS_TESTS, NUMBA_BOUNDSCHECK="1", PUZZLE_EXPLORER_CACHE=cache)
    run(*pytest, "--dist", "loadfile", "--ignore", FORMS_TESTS, *arguments, PUZZLE_EXPLORER_CACHE=cache)


def main(arguments: list[str]) -> None:
    if sys.version_info < OLDEST_PYTHON:
        needed, found = (".".join(map(str, version[:2])) for version in (OLDEST_PYTHON, sys.version_info))
        sys.exit(f"Puzzle Explorer needs Python {needed} or later, and {sys.executable} is {found}.")
    if arguments[:1] == ["test"]:
        set_up("test", on_screen=False)
        test(arguments[1:])
    elif arguments[:1] == ["bench"]:
        set_up("bench", on_screen=True)
        name, *options = arguments[1:] or ["engine"]
        run(BIN / "python", "-m", f"tests.benchmarks.{name}", *options)
    elif arguments[:1] == ["package"]:
        set_up("package", on_screen=True)
        run(BIN / "python", ROOT / ".ci" / "package" / "build.py", *arguments[1:], cwd=None)
    else:
        set_up("", on_screen=True)
        run(BIN / "puzzle-explorer", *arguments, cwd=None)


if __name__ == "__main__":
    main(sys.argv[1:])

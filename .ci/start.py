"""Sets up what is missing, in .venv, then opens the app or checks the project.

python3 .ci/start.py [ARGUMENTS]   the same as `puzzle-explorer [ARGUMENTS]`
python3 .ci/start.py test          ruff, mypy, import-linter and the tests
python3 .ci/start.py bench [NAME]  a benchmark in tests/benchmarks, by default the engine's
"""

import ctypes.util
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

# What Qt needs on Linux and its wheel leaves out: the library, and its package on Debian and Ubuntu.
OFFSCREEN = {
    "EGL": "libegl1",
    "GL": "libgl1",
    "fontconfig": "libfontconfig1",
    "xkbcommon": "libxkbcommon0",
    "dbus-1": "libdbus-1-3",
    "glib-2.0": "libglib2.0-0",
}
ON_SCREEN = {
    "xcb-cursor": "libxcb-cursor0",
    "xcb-icccm": "libxcb-icccm4",
    "xcb-keysyms": "libxcb-keysyms1",
    "xcb-image": "libxcb-image0",
    "xcb-render-util": "libxcb-render-util0",
    "xcb-shape": "libxcb-shape0",
    "xkbcommon-x11": "libxkbcommon-x11-0",
}
ENGINE_TESTS = [f"tests/search/test_{name}.py" for name in ("methods", "kinds", "library")]


def run(*command: str | Path, cwd: Path | None = ROOT, **environment: str) -> None:
    if status := subprocess.call(command, cwd=cwd, env=os.environ | environment):
        sys.exit(status)


def install_system_packages(packages: list[str]) -> None:
    """Elsewhere than on Debian's family, the app itself names what is missing."""
    if packages and shutil.which("apt-get"):
        print("Installing", *packages, flush=True)
        as_root = [] if os.geteuid() == 0 else ["sudo"]
        run(*as_root, "apt-get", "update", "-qq")
        run(*as_root, "apt-get", "install", "-y", "-qq", *packages)


def set_up(extra: str, libraries: dict[str, str]) -> None:
    stamp = VENV / f"ready-{extra or 'app'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    if sys.platform == "linux":
        packages = [package for name, package in libraries.items() if not ctypes.util.find_library(name)]
        packages += [] if any(Path("/usr/share/fonts").rglob("DejaVuSans.ttf")) else ["fonts-dejavu-core"]
        has_pip = subprocess.run([sys.executable, "-c", "import ensurepip"], capture_output=True).returncode == 0
        install_system_packages(packages + ([] if has_pip else ["python3-venv"]))
    print("Setting up", VENV, flush=True)
    run(sys.executable, "-m", "venv", VENV)
    run(
        BIN / "python",
        "-m",
        "pip",
        "install",
        "-q",
        "--disable-pip-version-check",
        "-e",
        f".[{extra}]" if extra else ".",
    )
    if extra == "bench":  # It pins an old NumPy, but runs on the new one.
        run(BIN / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "--no-deps", "slidingpuzzle")
    stamp.write_text(wanted)


def test(arguments: list[str]) -> None:
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports")
    pytest, cache = (BIN / "python", "-m", "pytest", "-q", "-n", "auto", "--dist", "loadfile"), str(VENV / "cache")
    # Compiled code doesn't check its subscripts, so the engine's tests run once more with the checks on.
    run(*pytest, *ENGINE_TESTS, NUMBA_BOUNDSCHECK="1", PUZZLE_EXPLORER_CACHE=cache)
    run(*pytest, *arguments, PUZZLE_EXPLORER_CACHE=cache)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["test"]:
        set_up("test", OFFSCREEN)
        test(arguments[1:])
    elif arguments[:1] == ["bench"]:
        set_up("bench", OFFSCREEN | ON_SCREEN)
        name, *options = arguments[1:] or ["engine"]
        run(BIN / "python", "-m", f"tests.benchmarks.{name}", *options)
    else:
        set_up("", OFFSCREEN | ON_SCREEN)
        run(BIN / "puzzle-explorer", *arguments, cwd=None)


if __name__ == "__main__":
    main(sys.argv[1:])

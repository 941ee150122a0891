"""Builds the downloads into dist/. It runs on Linux, and builds those for Windows under Wine.

Each system gets conda-forge's Python and PyPI's wheels in a folder of its own, where that Python compiles the kernels
and runs PyInstaller. The folder is kept, so the next build compiles only the kernels that have changed.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
import tomllib
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
PYTHON = "3.11"
LARGEST = 150 * 10**6  # bytes


class System(NamedTuple):
    conda: str
    wheels: str
    python: str
    site: str
    suffix: str


SYSTEMS = {
    "windows": System("win-64", "x86_64-pc-windows-msvc", "python.exe", "Lib/site-packages", ".exe"),
    "linux": System("linux-64", "x86_64-manylinux_2_34", "bin/python", f"lib/python{PYTHON}/site-packages", ""),
}


def run(*command: str | Path, cwd: Path | None = None) -> None:
    if status := subprocess.call(command, cwd=cwd):
        sys.exit(f"{Path(command[0]).name} failed with status {status}.")


def tool(name: str) -> str:
    return str(Path(shutil.which(name) or sys.exit(f"The build needs {name}: see docs/install.md.")).absolute())


def copy(file: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)


class Build:
    def __init__(self, name: str, work: Path, wine: str) -> None:
        self.name, self.system, self.folder = name, SYSTEMS[name], work.resolve() / name
        self.prefix, self.app = self.folder / "python", self.folder / "dist" / "puzzle-explorer"
        self.site = self.prefix / self.system.site
        self.micromamba = tool("micromamba")
        self.makensis = tool("makensis") if name == "windows" else None
        self.wine = [tool(wine)] if name == "windows" else []

    def run_there(self, program: Path, *arguments: str) -> None:
        """Arguments name files from the build's folder, as Wine sees the same files under other paths."""
        run(*self.wine, program.relative_to(self.folder) if self.wine else program, *arguments, cwd=self.folder)

    def install(self) -> None:
        if not (self.prefix / self.system.python).exists():
            where = ("-p", self.prefix, "--platform", self.system.conda, "--override-channels", "-c", "conda-forge")
            run(self.micromamba, "create", "-y", "-q", *where, f"python={PYTHON}")
        where = ("--target", self.site, "--python-version", PYTHON, "--python-platform", self.system.wheels)
        what = ("--reinstall-package", "puzzle-explorer", ROOT, "pyinstaller>=6.10,<7")
        run(sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable, *where, *what)
        for name in ("entry.py", "ready_made.py", "puzzle-explorer.spec"):
            copy(HERE / name, self.folder)

    def compile_kernels(self) -> None:
        began = time.time()
        shutil.rmtree(self.folder / "cache" / "tables", ignore_errors=True)
        self.run_there(self.prefix / self.system.python, "ready_made.py", "cache")
        for file in self.folder.glob("cache/*/*"):
            if file.stat().st_mtime < began:  # Reading a file touches it, so only an earlier build used this one.
                file.unlink()

    def freeze(self) -> None:
        options = ("--noconfirm", "--clean", "--log-level", "WARN")
        self.run_there(self.prefix / self.system.python, "-m", "PyInstaller", *options, "puzzle-explorer.spec")
        shutil.copytree(self.folder / "cache", self.app / "_internal" / "search" / "ready-made")

    def add_licences(self) -> None:
        folder = Path(shutil.copytree(HERE / "licences", self.app / "licences"))
        bundled = {path.name.lower() for path in self.app.rglob("*")}
        for wheel in metadata.distributions(path=[str(self.site)]):
            for file in wheel.files or ():
                is_licence = any(word in str(file).lower() for word in ("licen", "copying", "notice"))
                if is_licence and file.parts[0].endswith(".dist-info") and Path(file.locate()).is_file():
                    copy(Path(file.locate()), folder.joinpath(wheel.name, *file.parts[1:-1]))
        for path in self.prefix.glob("conda-meta/*.json"):
            package = json.loads(path.read_text("utf-8"))
            libraries = {Path(file).name.lower() for file in package["files"] if ".so" in file or file.endswith(".dll")}
            texts = Path(package["extracted_package_dir"], "info", "licenses")
            if (libraries & bundled or package["name"] == "python") and texts.is_dir():
                shutil.copytree(texts, folder / package["name"], dirs_exist_ok=True)
        for library in self.app.glob("_internal/libx*"):  # X11's, which come from the Debian that builds.
            if not library.is_symlink():  # A link leads to a wheel's own copy.
                owner = subprocess.check_output(["dpkg-query", "-S", f"*/{library.name}"], text=True).partition(":")[0]
                copy(Path("/usr/share/doc", owner, "copyright"), folder / owner)

    def check(self) -> None:
        """The finished program has nothing left to compile. With its kernels out of reach, it compiles them."""
        program, cache = self.app / f"puzzle-explorer{self.system.suffix}", self.folder / "check"
        shutil.rmtree(cache, ignore_errors=True)
        self.run_there(program, "-P", "-m", "ready_made", cache.name)
        if left := [file.name for file in cache.glob("*/*")]:
            sys.exit(f"The download lacks {', '.join(left)}.")
        self.run_there(program, "-P", "-m", "ready_made", cache.name, "--afresh")

    def pack(self) -> None:
        DIST.mkdir(exist_ok=True)
        stem = f"{DIST}/puzzle-explorer-{VERSION}-{self.name}-x86_64"
        made = [shutil.make_archive(stem, "zip" if self.makensis else "xztar", self.app.parent, self.app.name)]
        if self.makensis:
            made.append(f"{stem}-setup.exe")
            values = {"VERSION": VERSION, "SOURCE": self.app, "ICON": self.folder / "icon.ico", "OUTPUT": made[-1]}
            defines = (f"-D{name}={value}" for name, value in values.items())
            run(self.makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi")
        for path in map(Path, made):
            print(f"{path}: {path.stat().st_size / 1e6:.0f} MB")
            if path.stat().st_size > LARGEST:
                sys.exit(f"A download may take {LARGEST / 1e6:.0f} MB at most.")

    def make(self) -> None:
        for step in (self.install, self.compile_kernels, self.freeze, self.add_licences, self.check, self.pack):
            began = time.monotonic()
            step()
            print(f"{self.name}: {step.__name__} took {time.monotonic() - began:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("start.py package", description=__doc__)
    parser.add_argument("--only", choices=SYSTEMS, help="build for one system")
    parser.add_argument("--wine", default="wine", metavar="COMMAND", help="what runs a Windows program")
    parser.add_argument("--work", type=Path, default=ROOT / "build", metavar="FOLDER", help="where to build")
    args = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the downloads are built on Linux")
    builds = [Build(name, args.work, args.wine) for name in ([args.only] if args.only else SYSTEMS)]
    for build in builds:
        build.make()


if __name__ == "__main__":
    main()

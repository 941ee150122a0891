"""The launcher, which runs before anything is installed."""

import ast
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import start

PROJECT = tomllib.loads((start.ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_an_old_python_is_told_which_one_is_needed(monkeypatch):
    ast.parse(Path(start.__file__).read_text("utf-8"), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version_info", (3, 9, 2))
    with pytest.raises(SystemExit, match=rf"needs Python {PROJECT['requires-python'][2:]} or later.* is 3\.9\."):
        start.main([])


def test_a_venv_from_another_python_is_known(tmp_path, monkeypatch):
    monkeypatch.setattr(start, "BIN", tmp_path / start.BIN.name)
    assert not start.is_from_this_python()
    venv.create(tmp_path, symlinks=sys.platform != "win32")
    assert start.is_from_this_python()
    monkeypatch.setattr(sys, "version", "3.99.0")
    assert not start.is_from_this_python()


def test_the_list_of_libraries_needs_no_dependency():
    program = "import start; print(type(start.missing_system_packages(True)).__name__)"
    assert subprocess.check_output([sys.executable, "-S", "-c", program], cwd=start.ROOT, text=True).strip() == "list"


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", False), ("arm64", True)])
def test_intel_macs_get_a_numba_that_has_a_wheel(machine, allowed):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    numba = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name == "numba"]
    limits = [each.specifier for each in numba if not each.marker or each.marker.evaluate(mac)]
    assert all("0.62.1" in limit for limit in limits) and all("0.63" in limit for limit in limits) == allowed

import json
import os
from pathlib import Path

import pytest

TESTS = Path(__file__).parent

os.environ["LANGUAGE"] = "en"
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # Offscreen, Qt doesn't look for the system's fonts there.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))


@pytest.fixture(scope="session")
def shared():
    """The folder of public data beside the checkout."""
    folder = TESTS.parent.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data in ../shared/data is absent")
    return folder


def _case_runs():
    for path in sorted((TESTS / "cases").glob("*.json")):
        case = json.loads(path.read_text(encoding="utf-8"))
        for run in case["runs"]:
            options = {name: value for name, value in run.items() if name != "expect"}
            name = "-".join(map(str, (path.stem, *options.values())))
            yield pytest.param((case["problem"], options, run["expect"]), id=name)


@pytest.fixture(params=list(_case_runs()))
def case_run(request):
    """Each run in tests/cases: the problem's JSON, the method's fields, and what is expected."""
    return request.param

"""Without a console, a failure of the window still reaches the user."""

import sys

import pytest

from explorer.cli import no_console


@pytest.fixture
def watch(tmp_path, monkeypatch):
    """Runs a program in the window's place, and gives the messages shown and the logs left."""
    messages = []
    monkeypatch.setattr(no_console, "show_message", messages.append)
    monkeypatch.setattr(no_console, "user_log_path", lambda *_, **__: tmp_path / "logs")

    def run(program):
        no_console.watch([sys.executable, "-c", program])
        return messages, list(tmp_path.glob("logs/*"))

    return run


def test_a_clean_run_leaves_nothing(watch):
    assert watch("import sys; print('a warning', file=sys.stderr)") == ([], [])


@pytest.mark.parametrize(
    ("program", "cause"),
    [("import no_such_library", "No module named 'no_such_library'"), ("import os; os.abort()", "Aborted")],
)
def test_a_failure_is_named_and_logged(watch, program, cause):
    (message,), (log,) = watch(program)
    assert cause in message and str(log) in message and cause in log.read_text("utf-8")


def test_a_fault_that_the_window_survived_is_only_logged(watch):
    messages, (log,) = watch("import traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()")
    assert not messages and "ZeroDivisionError" in log.read_text("utf-8")


def test_the_message_needs_no_log(watch, tmp_path):
    (tmp_path / "logs").write_text("a file where the folder should be")
    (message,), _ = watch("raise SystemExit('no display')")
    assert message.endswith("no display")

"""Fixtures for the application's tests: no display, no user settings, no thread left behind."""

import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QTranslator
from PySide6.QtGui import QGuiApplication, QPalette

from explorer.i18n import set_language
from explorer.state.current_run import Run
from explorer.threads.background import wait_for_threads
from explorer.widgets import theme

# A large job may have to wait for the compiler.
PATIENCE_MS = 45_000


@pytest.fixture(autouse=True)
def clean_application(tmp_path_factory, monkeypatch):
    """Give each test its own settings and the default look, and fail one that leaves a thread running."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))  # Windows has no XDG folders.
    gc.disable()  # As in the application: a collection on a worker thread would delete Qt objects there.
    yield
    theme.set_current(theme.LIGHT)
    theme.set_animated(True)
    if QCoreApplication.instance():
        # The offscreen clipboard outlives Python, and would crash the exit if it still held our data.
        QGuiApplication.clipboard().clear()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    left_running = wait_for_threads(20)
    gc.collect(1)
    gc.enable()
    assert left_running == [], "threads were left running"


@pytest.fixture
def make_run(qtbot):
    """make_run(problem, method): a Run paused at step 0, with its first snapshot."""
    runs = []

    def make(problem, method):
        run = Run()
        runs.append(run)
        errors = []
        run.failed.connect(errors.append)
        run.load(problem, method)
        qtbot.waitUntil(lambda: run.trace is not None or bool(errors), timeout=PATIENCE_MS)
        if errors:
            raise errors[0]
        return run

    yield make
    for run in runs:
        run.blockSignals(True)
        run.close()


@pytest.fixture
def finished_run(qtbot, make_run):
    """finished_run(problem, method): a Run whose search has ended, with the cursor on the last step."""

    def make(problem, method):
        run = make_run(problem, method)
        run.go_to()
        qtbot.waitUntil(lambda: not run.running, timeout=PATIENCE_MS)
        assert run.finished
        return run

    return make


@pytest.fixture
def start_application(qtbot, qapp):
    """start_application(path=None, ...): the whole application, as the command line starts it, with `.window` ready."""
    from explorer.window.application import Application
    from explorer.window.request import Request

    applications = []

    def start(*args, **request):
        application = Application(Request(*args, **request))
        applications.append(application)
        window = application.window
        window.showNormal()
        window.resize(1366, 768)
        with qtbot.waitActive(window):
            window.activateWindow()
        qtbot.waitUntil(lambda: not window.run.preparing, timeout=PATIENCE_MS)
        return application

    yield start
    for application in applications:
        application.window.hand_over()
        application.window.deleteLater()
        application.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    qapp.setStyleSheet("")
    qapp.setPalette(QPalette())
    set_language(None)
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)


@pytest.fixture
def window(start_application):
    """The main window, on its first example."""
    return start_application().window

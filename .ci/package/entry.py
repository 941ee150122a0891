"""What both programs of a download run. Like Python they take `-P -m MODULE`, by which the app starts its children."""

import faulthandler
import os
import runpy
import sys
from pathlib import Path

# Programs that the app starts, such as a PDF viewer, must get the system's libraries and not the bundled ones.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
if os.environ.get("PYTHONFAULTHANDLER") and sys.stderr:
    faulthandler.enable()

if sys.argv[1:3] == ["-P", "-m"]:
    del sys.argv[1:3]
    try:
        runpy.run_module(sys.argv.pop(1), run_name="__main__")
    except Exception:  # The parent tells the user. Left alone, PyInstaller would too.
        sys.excepthook(*sys.exc_info())
        sys.exit(1)
elif Path(sys.executable).stem == "puzzle-explorer":
    runpy.run_module("explorer", run_name="__main__")
else:
    from explorer.cli.no_console import main

    sys.exit(main())

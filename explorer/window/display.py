"""Says what is missing before Qt, which would abort, tries to open a window. Imports nothing of Qt."""

import ctypes
import os
import sys
from collections.abc import Callable, Mapping

from explorer.i18n import tr

# Library -> the Debian or Ubuntu package that holds it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libglib-2.0.so.0": "libglib2.0-0",
}
X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_libraries(on_x11: bool, loads: Callable[[str], bool] = _loads) -> dict[str, str]:
    """Each with its package. start.py installs these, and so calls this before any dependency is there."""
    needed = _ALWAYS | (X11 if on_x11 else {})
    return {library: package for library, package in needed.items() if not loads(library)}


def obstacle(environment: Mapping[str, str] = os.environ, loads: Callable[[str], bool] = _loads) -> str | None:
    """Why no window can open here, if there is a reason."""
    if sys.platform != "linux":
        return None
    platform = environment.get("QT_QPA_PLATFORM") or ("wayland" if environment.get("WAYLAND_DISPLAY") else "xcb")
    if platform == "xcb" and not environment.get("DISPLAY"):
        return tr("There is no display to open a window on. The subcommands need none: see puzzle-explorer --help.")
    missing = missing_libraries(platform == "xcb", loads)
    if not missing:
        return None
    return tr(
        "The window needs system libraries that are missing: {libraries}. On Debian or Ubuntu, run: {command}",
        libraries=", ".join(missing),
        command="sudo apt install " + " ".join(missing.values()),
    )

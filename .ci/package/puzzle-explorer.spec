"""For PyInstaller: one folder with two programs, the window and the command line."""

import os
import re
import sys
from pathlib import Path

# conda-forge's Python for Windows keeps its libraries here.
os.environ["PATH"] = os.pathsep.join([str(Path(sys.prefix, "Library", "bin")), os.environ["PATH"]])

from PIL import Image
from PyInstaller.utils.hooks import collect_data_files
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import explorer
from explorer.i18n import LANGUAGES
from explorer.locations import resource
from explorer.window.display import X11

PACKAGES = ("search", "explorer")
SPOKEN = "|".join(LANGUAGES)
UNUSED = re.compile(
    rf"""
    babel/locale-data/(?!(root|{SPOKEN}|en_US|en_US_POSIX)\.dat)
    | /translations/qt(?!(base|extra)?_({SPOKEN})\.)
    | /plugins/(generic|tls|networkinformation|egldeviceintegrations|xcbglintegrations)/
    | /plugins/imageformats/(lib)?q(?!svg|ico|gif|jpeg)
    | /plugins/platforms/(lib)?q(direct2d|eglfs|linuxfb|minimal|vkkhrdisplay|vnc)
    | libqgtk3 | opengl32sw | Qt6?(Network|Qml|Quick|Pdf|VirtualKeyboard|EglF)
    | pyqtgraph/(examples|icons/peegee)/
    | ^(api-ms-win-.*|ucrtbase|icu(uc|dt)\d*|mscms)\.dll  # Parts of Windows itself.
    """,
    re.VERBOSE,
)


def own_modules():
    """Many are imported by name, which PyInstaller can't follow."""
    site = Path(explorer.__file__).parents[1]
    paths = (path.relative_to(site) for package in PACKAGES for path in (site / package).rglob("*.py"))
    return [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths]


def make_icon():
    reader = QImageReader(str(resource("icons", "puzzle-explorer.svg")))
    reader.setScaledSize(QSize(256, 256))
    reader.read().save("icon.png")
    Image.open("icon.png").save("icon.ico")
    return os.path.abspath("icon.ico")


def used(entries):
    return [entry for entry in entries if not UNUSED.search(Path(entry[0]).as_posix())]


found = Analysis(
    ["entry.py"],
    hiddenimports=[*own_modules(), "ready_made"],
    datas=[entry for package in PACKAGES for entry in collect_data_files(package)],
    excludes=[
        *("_hashlib", "_ssl", "ssl", "sqlite3", "tkinter", "readline", "curses", "setuptools", "pkg_resources"),
        *("PIL._avif", "PIL._webp", "PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "PySide6.QtNetwork"),
        *("numba.tests", "numba.testing", "numba.np.ufunc.tbbpool", "numba.np.ufunc.omppool", "numpy.f2py"),
    ],
    # The names of kernels depend on the compiler's text, and python-docx opens its templates by way of parts/../.
    module_collection_mode={"search.engine.jit": "pyz+py", "docx.parts": "pyz+py"},
)
if sys.platform == "linux":  # A desktop has the rest, and its own copies suit its drivers and fonts.
    found.exclude_system_libraries([*X11, "libxcb-util.so.1"])
    # Python's modules are built against its own copies of these, which may be newer than the system's.
    for name in ("ffi", "expat", "lzma", "z"):
        (library,) = Path(sys.prefix, "lib").glob(f"lib{name}.so.?")
        found.binaries.append((library.name, str(library.resolve()), "BINARY"))

modules, icon = PYZ(found.pure), make_icon() if sys.platform == "win32" else None
programs = [
    EXE(modules, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)
    for name, console in (("Puzzle Explorer", False), ("puzzle-explorer", True))
]
COLLECT(*programs, used(found.binaries), used(found.datas), name="puzzle-explorer", upx=False)

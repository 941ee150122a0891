"""Theme, animation and language: the user's choices, and putting them into effect."""

from collections.abc import Callable

from PySide6.QtCore import QLibraryInfo, QLocale, QObject, Qt, QTranslator
from PySide6.QtGui import QGuiApplication

from explorer import i18n
from explorer.i18n import tr
from explorer.locations import resource
from explorer.state import settings
from explorer.threads.latest import Latest
from explorer.widgets import theme
from explorer.widgets.style import apply_theme
from explorer.window.menu_bar import Menus


def use_chosen_theme() -> None:
    choice = settings.recall("theme")
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    apply_theme(theme.DARK if choice == "dark" or (choice != "light" and system_dark) else theme.LIGHT)
    theme.set_animated(settings.recall("animation") != "off")


def use_chosen_language() -> None:
    """Switch our own text and Qt's (standard buttons, file dialogs). Widgets made before keep the old text."""
    i18n.set_language(settings.recall("language"))
    QLocale.setDefault(QLocale(i18n.language()))
    app = QGuiApplication.instance()
    assert app is not None
    own = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("qtbase", own), ("qtextra", str(resource("translations")))):
        translator = app.findChild(QTranslator, name) or QTranslator(app)
        translator.setObjectName(name)
        app.removeTranslator(translator)
        if translator.load(QLocale(), name, "_", folder):
            app.installTranslator(translator)


class Appearance(QObject):
    """Their entries in the View menu."""

    def __init__(self, parent: QObject, menus: Menus, rebuild: Callable[[], object]) -> None:
        super().__init__(parent)
        self._catalog_reader = Latest(self)
        self._catalog_reader.ready.connect(lambda _: rebuild())
        menus.submenu("view", "theme", tr("Theme"))
        names = {"": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        self.themes = menus.add_choice("theme", names, settings.recall("theme"), self._choose_theme)
        menus["theme"].addSeparator()
        menus.add("theme", tr("Switch light and dark"), "Ctrl+D", self._switch_theme)
        menus.submenu("view", "language", tr("Language"))
        names = {"": tr("As the system"), **i18n.CHOICES}
        self.languages = menus.add_choice("language", names, settings.recall("language"), self._choose_language)
        menus.add_switch("view", tr("Animation"), "Alt+N", theme.animated(), self._choose_animation)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._on_system_changed)

    def _on_system_changed(self) -> None:
        use_chosen_theme()

    def _switch_theme(self) -> None:
        self.themes["light" if theme.current().dark else "dark"].trigger()

    def _choose_theme(self, choice: str) -> None:
        settings.remember("theme", choice)
        use_chosen_theme()

    def _choose_animation(self, on: bool) -> None:
        settings.remember("animation", "on" if on else "off")
        theme.set_animated(on)

    def _choose_language(self, choice: str) -> None:
        settings.remember("language", choice)
        self._catalog_reader.submit(lambda: i18n.catalog(choice or "en"))

"""Translation, through gettext catalogs, so that the command line needs no Qt."""

import functools
import gettext
import io
import locale
import os
from typing import Any

from explorer.locations import resource

LANGUAGES = {"en": "English", "ru": "Русский", "uk": "Українська"}

_chosen: str | None = None


def set_language(code: str | None) -> None:
    """Use one of LANGUAGES from now on, or with None the system's."""
    global _chosen
    _chosen = code if code in LANGUAGES else None


def language() -> str:
    return _chosen or _system_language()


@functools.cache
def _system_language() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    code = (next(filter(None, names), None) or locale.getlocale()[0] or "")[:2].lower()
    return code if code in LANGUAGES else "en"


@functools.cache
def catalog(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with resource("translations", f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def tr(text: str, /, **values: Any) -> str:
    """Translate, then fill in `{placeholders}` if any values are given."""
    translated = catalog(language()).gettext(text)
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: Any) -> str:
    """Translate with the plural form that suits n. `{n}` shows it with its thousands apart."""
    return catalog(language()).ngettext(singular, plural, int(n)).format(**{"n": grouped(int(n)), **values})


def grouped(count: int) -> str:
    return f"{count:,}" if language() == "en" else f"{count:,}".replace(",", "\xa0")

"""Translation, through gettext catalogs, so that the command line needs no Qt."""

import functools
import gettext
import io
import locale
import os
from typing import Any

from explorer.locations import resource

LANGUAGES = {"en": "English", "ru": "Русский", "uk": "Українська"}
SHORT_NAMES = {
    "ru-short": {"ОТКРЫТ": "ОТК", "ЗАКРЫТ": "ЗКР"},
    "uk-short": {"ВІДКРИТИЙ": "ВТК", "ЗАКРИТИЙ": "ЗКР"},
}
"""Some of the course's texts abbreviate OPEN and CLOSED. The catalogs never inflect these names."""
CHOICES = LANGUAGES | {
    code: f"{LANGUAGES[code[:2]]} ({', '.join(names.values())})" for code, names in SHORT_NAMES.items()
}

_chosen: str | None = None


def set_language(code: str | None) -> None:
    """Use one of CHOICES from now on, or with None the system's."""
    global _chosen
    _chosen = code if code in CHOICES else None


def language() -> str:
    """One of LANGUAGES."""
    return _choice()[:2]


def _choice() -> str:
    return _chosen or _system_language()


def with_list_names(text: str, code: str | None = None) -> str:
    """`text`, with OPEN and CLOSED called as they are under this choice of language, or the current one."""
    for name, short in SHORT_NAMES.get(code or _choice(), {}).items():
        text = text.replace(name, short)
    return text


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
    source = resource("translations", f"{code[:2]}.po").read_text(encoding="utf-8")
    mofile.write_mo(compiled, pofile.read_po(io.StringIO(with_list_names(source, code))))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def tr(text: str, /, **values: Any) -> str:
    """Translate, then fill in `{placeholders}` if any values are given."""
    translated = catalog(_choice()).gettext(text)
    return translated.format(**values) if values else translated


def trn(singular: str, plural: str, n: int, /, **values: Any) -> str:
    """Translate with the plural form that suits n. `{n}` shows it with its thousands apart."""
    return catalog(_choice()).ngettext(singular, plural, int(n)).format(**{"n": grouped(int(n)), **values})


def grouped(count: int) -> str:
    return f"{count:,}" if language() == "en" else f"{count:,}".replace(",", "\xa0")

"""Run as a module, brings the translation catalogs into line with the source."""

import ast
from pathlib import Path

from babel.messages import Catalog, pofile

from explorer.i18n import LANGUAGES

ROOT = Path(__file__).parents[2]
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def messages_in(path):
    """Babel's extractor misses calls inside f-strings. A text that is not a literal raises ValueError here."""
    nodes = ast.walk(ast.parse(path.read_bytes()))
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn")]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = tuple(map(ast.literal_eval, call.args[:2]))
        yield texts if call.func.id == "trn" else texts[0]


def source_messages():
    """Each message once, in the order of the source: a string, or a singular and a plural."""
    paths = sorted((ROOT / "explorer").rglob("*.py"))
    return list(dict.fromkeys(message for path in paths for message in messages_in(path)))


def path_of(code):
    return ROOT / "resources" / "translations" / f"{code}.po"


def read(code):
    with path_of(code).open("rb") as file:
        return pofile.read_po(file, locale=code)


def update(code):
    old = read(code)
    new = Catalog(code, project="Puzzle Explorer", header_comment="# Translated by a language model.", fuzzy=False)
    for message in source_messages():
        known = old.get(message)
        new.add(message, known.string if known and known.id == message else None).flags.clear()
    # Babel's own header names a translator and a team that don't exist.
    header = {"Language": code, "Content-Type": "text/plain; charset=utf-8", "Plural-Forms": new.plural_forms}
    with path_of(code).open("wb") as file:
        fields = "".join(f'"{name}: {value}\\n"\n' for name, value in header.items())
        file.write(f'{new.header_comment}\nmsgid ""\nmsgstr ""\n{fields}\n'.encode())
        pofile.write_po(file, new, width=0, no_location=True, omit_header=True)


if __name__ == "__main__":
    for language in TRANSLATED:
        update(language)

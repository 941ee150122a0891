"""The alphabetical order of names."""

import re

_CYRILLIC = "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя"
# Unicode puts ё, є, і, ї and ґ after я.
_IN_ORDER = str.maketrans(_CYRILLIC, "".join(chr(ord("а") + rank) for rank in range(len(_CYRILLIC))))


def alphabetical(name: str) -> tuple[str, str]:
    """A sort key that ignores case and puts v2 before v10. It is the same on every machine, unlike a locale's."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold().translate(_IN_ORDER)), name

"""Text for LaTeX documents that pdflatex compiles, Cyrillic included."""

import re
import unicodedata

PREAMBLE = r"""\usepackage{cmap}
\usepackage[T2A]{fontenc}
\usepackage[utf8]{inputenc}
"""

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi "
    "mathit{o} pi rho varsigma sigma tau upsilon varphi chi psi omega"
)
_COMMANDS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    # Braces keep these out of optional arguments.
    **{sign: "{" + sign + "}" for sign in "[]*"},
    **{chr(ord("α") + place): rf"$\{name}$" for place, name in enumerate(_GREEK.split())},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "'": r"\textquotesingle{}",
    "`": r"\textasciigrave{}",
    "ʼ": "'",
    "→": r"$\rightarrow$",
    "←": r"$\leftarrow$",
    "↑": r"$\uparrow$",
    "↓": r"$\downarrow$",
    "≤": r"$\le$",
    "∞": r"$\infty$",
    "×": r"$\times$",
    "−": "$-$",
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
_IN_FONT = re.compile("[ -~\xa0Ѐ-џҐґ«»„“”‘’–—…·№°ßæÆøØłŁ]")
_LIGATURE = re.compile(r"([-,])(?=\1)")


def escape(text: str) -> str:
    """A character that the fonts lack shows as its code point, so that the document always compiles."""
    return _LIGATURE.sub(r"\1\\kern0pt{}", "".join(map(_character, text)))


def _character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if _IN_FONT.match(character):
        return character
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"\{_ACCENTS[marks[0]]}{{{letter}}}"
    return f"(U+{ord(character):04X})"

"""Running a Lark grammar with a limit on nesting, progress, and errors that name the line."""

from typing import Any

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from search.errors import InputError
from search.files.limits import check_nesting
from search.files.source import Source, line_at

_DEPTH_CHANGE = {"LBRACE": 1, "LPAR": 1, "RBRACE": -1, "RPAR": -1}


def parse(parser: Lark, source: Source) -> Any:
    text = source.text
    session = parser.parse_interactive(text)
    depth = 0
    try:
        for count, token in enumerate(session.iter_parse()):
            if token.type in _DEPTH_CHANGE:
                depth += _DEPTH_CHANGE[token.type]
                check_nesting(depth)
            if count % 10_000 == 0:
                source.report(0.8 * (token.start_pos or 0) / len(text))
        return session.feed_eof()
    except UnexpectedCharacters as error:
        found = text[error.pos_in_stream :].partition("\n")[0]
        raise InputError("file-unexpected", line=error.line, value=found) from error
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise InputError("file-ends-early", line=line_at(text, len(text.rstrip()))) from error
        raise InputError("file-unexpected", line=error.line, value=str(error.token)) from error

"""Errors in a student's answer and in a saved practice."""

from explorer.i18n import tr


def messages() -> dict[str, str]:
    return {
        "answer-empty": tr("Type or paste an answer first."),
        "answer-format": tr("An answer is read from text, a spreadsheet, a .docx or a web page. This file is none."),
        "answer-too-long": tr("The answer is too long: up to {limit} steps can be checked."),
        "answer-unknown-name": tr("“{value}” is not a name in this problem."),
        "answer-bad-state": tr("“{value}” is not a state of this problem. The start is written {start}."),
        "answer-bad-value": tr("“{value}” is not a number."),
        "practice-damaged": tr("The saved practice can't be read."),
    }

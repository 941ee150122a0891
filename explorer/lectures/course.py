"""The course, which ships as a lecture in each language."""

from explorer.i18n import language, with_list_names
from explorer.locations import resource
from search.files.lecture import Lecture, loads


def course() -> Lecture:
    return loads(with_list_names(resource("lectures", f"course-{language()}.json").read_text(encoding="utf-8")))

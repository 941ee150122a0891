"""What the command line or a script asks the window to open."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from explorer.state.draft import Draft, modified_time
from explorer.state.examples import first_example
from explorer.wording.reading import note_text
from search.files import Choices, ProblemFile, load
from search.files.ends import with_ends
from search.methods.method import Method


class Request(NamedTuple):
    path: Path | None = None
    method: Callable[[ProblemFile], Method] | None = None
    run: bool = False
    start: str | None = None
    goal: str | None = None
    choices: Choices = Choices()
    file: ProblemFile | None = None
    """A script's own problem, in place of a path."""

    @property
    def wants_preview(self) -> bool:
        """Another program's file, given with nothing else, opens as it would from the menu."""
        return self.path is not None and self.path.suffix.lower() != ".json" and self == Request(self.path)

    def draft(self) -> tuple[Draft, str]:
        """Also how another program's file was read."""
        account, time = "", modified_time(self.path) if self.path else None
        if self.path is None or self.wants_preview:
            file, path = self.file or first_example(), None
            if self.start or self.goal:
                file = ProblemFile(with_ends(file.problem, self.start, self.goal, {}), file.method)
        else:
            reading = load(self.path, self.start, self.goal, self.choices)
            account = " ".join(map(note_text, reading.notes))
            # Only a problem file keeps its path: saving must never overwrite another program's file.
            file, path = reading.file, self.path.absolute() if reading.format == "json" else None
            file = file if path or file.title else replace(file, title=self.path.stem)
        file = replace(file, method=self.method(file)) if self.method else file
        return Draft(file, path, saved=file, saved_time=time if path else None), account

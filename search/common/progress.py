"""Progress of work that has stages."""

from collections.abc import Callable

Progress = Callable[[float], None]


def share(progress: Progress | None, begin: float, end: float) -> Progress:
    """The callback for a stage that is this part of the whole."""

    def report(done: float) -> None:
        if progress:
            progress(begin + (end - begin) * min(done, 1))

    return report

import pytest

from search.errors import InputError
from search.files import Choices, load


@pytest.fixture
def opened(tmp_path):
    """opened(text or bytes, name, **choices): the Reading of such a file."""

    def open_(contents, name="sample.txt", start=None, goal=None, **choices):
        path = tmp_path / name
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return load(path, start, goal, Choices(**choices))

    return open_


@pytest.fixture
def refused(opened):
    """The same, for a file that must be refused: the error's code and line."""

    def refuse(*arguments, **options):
        with pytest.raises(InputError) as caught:
            opened(*arguments, **options)
        return caught.value.code, caught.value.facts.get("line")

    return refuse

"""The manual's links lead somewhere."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from explorer.window.manual import anchor

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def found(pattern, page):
    return re.findall(pattern, MarkdownIt().enable("table").render(page.read_text(encoding="utf-8")))


def anchors(page):
    return {anchor(re.sub("<.*?>", "", heading)) for heading in found(r"<h\d>(.*)</h", page)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for link in found(r'(?:href|src)="(?!https?:)(.*?)"', page):
        name, _, heading = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not heading or heading in anchors(target), link
